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
    <key name="stage" type="as">
      <default>['boundary']</default>
      <summary>The one or two views on the stage</summary>
    </key>
    <key name="panel" type="s">
      <default>'prior'</default>
      <summary>The small view below the list of bounds</summary>
    </key>
    <key name="inspector" type="b">
      <default>false</default>
      <summary>Whether the inspector is open</summary>
    </key>
    <key name="log-axis" type="b">
      <default>false</default>
      <summary>Whether the risk axis is logarithmic</summary>
    </key>
    <key name="ideal" type="b">
      <default>false</default>
      <summary>Whether the ideal bound is marked beside the true risk</summary>
    </key>
    <key name="ghost" type="b">
      <default>true</default>
      <summary>Whether a ghost boundary shows what an edit would do</summary>
    </key>
    <key name="stars" type="as">
      <default>['compression-set', 'compression-prior', 'margin-averaged']</default>
      <summary>The starred bounds</summary>
    </key>
    <key name="side-width" type="i">
      <range min="1" max="100000"/>
      <default>400</default>
      <summary>Width of the column with the list of bounds</summary>
    </key>
    <key name="inspector-height" type="i">
      <range min="1" max="100000"/>
      <default>400</default>
      <summary>Height of the inspector</summary>
    </key>
    <key name="panel-height" type="i">
      <range min="1" max="100000"/>
      <default>215</default>
      <summary>Height of the small view below the list of bounds</summary>
    </key>
    <key name="course-offered" type="b">
      <default>false</default>
      <summary>Whether the offer of the course has been answered</summary>
    </key>
    <key name="open-lesson" type="s">
      <default>''</default>
      <summary>The id of the course's lesson that was being taken, if any</summary>
    </key>
    <key name="finished-lessons" type="as">
      <default>[]</default>
      <summary>The ids of the course's lessons whose tasks have all been answered</summary>
    </key>
    <key name="lessons" type="a(ss)">
      <default>[]</default>
      <summary>URIs and titles of the lessons that were written or opened</summary>
    </key>
  </schema>
</schemalist>
