"""A notebook as a folder of Markdown files with their pictures, the way Obsidian keeps one."""
