"""What users do, each as a Change through the workspace. The window and the command line both call these."""
