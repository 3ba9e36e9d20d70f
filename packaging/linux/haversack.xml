<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-haversack">
    <comment>Haversack inventory sheet</comment>
    <sub-class-of type="application/json"/>
    <icon name="haversack"/>
    <glob pattern="*.haversack"/>
  </mime-type>
</mime-info>
