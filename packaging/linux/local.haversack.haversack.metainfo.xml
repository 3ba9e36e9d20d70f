<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.haversack.haversack</id>
  <name>Haversack</name>
  <summary>An inventory sheet for tabletop games</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Haversack keeps track of what a character or a party carries. Drag gear between slots and containers,
      and the load bar shows how encumbered it leaves you.
    </p>
    <p>
      It has rules for slots, Load-Points, fifth edition and Knave, and takes your own. It imports gear from
      spreadsheets and typed lists, and prints a page to take to the table.
    </p>
  </description>
  <launchable type="desktop-id">haversack.desktop</launchable>
  <provides>
    <binary>haversack</binary>
    <mediatype>application/x-haversack</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.1.0" date="2027-01-08"/>
    <release version="1.0.0" date="2027-01-05"/>
  </releases>
</component>
