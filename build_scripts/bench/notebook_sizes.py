"""The long campaign's sizes and marks. Apart from its making, which a measured window must not load."""

PAGES, PICTURES, ENTRIES = 2_000, 200, 50_000
PICTURE_EVERY = PAGES // PICTURES
# The map is one more page.
MAP_ID, PINS = "the-long-campaigns-map", 200
CAMPAIGN_ID = "the-long-campaign"
# In every page and every entry: the worst case for a search.
COMMON_WORD = "patrol"
