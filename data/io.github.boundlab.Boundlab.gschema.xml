<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.boundlab.Boundlab" path="/io/github/boundlab/Boundlab/">
    <key name="window-size" type="(ii)">
      <default>(1280, 720)</default>
      <summary>Width and height of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximised</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>URIs of the files last opened or saved, newest first</summary>
    </key>
  </schema>
</schemalist>
