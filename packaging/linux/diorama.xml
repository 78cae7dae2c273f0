<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-diorama-level+xml">
    <comment>Diorama level</comment>
    <sub-class-of type="application/xml"/>
    <icon name="diorama"/>
    <glob pattern="*.diorama"/>
    <magic priority="60">
      <match type="string" offset="0:256" value="&lt;diorama "/>
    </magic>
  </mime-type>
  <mime-type type="text/x-diorama-replay">
    <comment>Diorama replay</comment>
    <sub-class-of type="text/plain"/>
    <!-- Games have files of this name too, and their own claims should win. -->
    <glob pattern="*.replay" weight="40"/>
    <magic priority="60">
      <match type="string" offset="0:3" value="diorama replay "/>
    </magic>
  </mime-type>
</mime-info>
