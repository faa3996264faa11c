"""Libraries that exchange their files through a folder that the table shares."""
