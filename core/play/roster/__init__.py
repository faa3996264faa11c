"""Characters and campaigns: making, editing, finding and removing them."""
