<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="5001">
  <general>
    <client_version>24.1.0.1</client_version>
    <mode>real</mode>
    <gametype>Holdem NL €0.50/€1</gametype>
    <tablename>Lyra, 700</tablename>
    <tablecurrency>EUR</tablecurrency>
    <nickname>RiverOtter</nickname>
  </general>
  <game gamecode="101">
    <general>
      <startdate>2026-03-07 20:15:00</startdate>
      <players>
        <player seat="1" name="RiverOtter" chips="€50" dealer="1" win="€117" bet="€50"/>
        <player seat="2" name="wren77" chips="€20" dealer="0" win="€0" bet="€20"/>
        <player seat="3" name="Okapi" chips="€100" dealer="0" win="€0" bet="€100"/>
      </players>
    </general>
    <round no="0">
      <action no="1" player="wren77" type="1" sum="€0.50"/>
      <action no="2" player="Okapi" type="2" sum="€1"/>
    </round>
    <round no="1">
      <cards type="Pocket" player="RiverOtter">HA HK</cards>
      <action no="3" player="RiverOtter" type="23" sum="€3"/>
      <action no="6" player="RiverOtter" type="7" sum="€47"/>
      <cards type="Pocket" player="wren77">C8 C7</cards>
      <action no="4" player="wren77" type="23" sum="€20"/>
      <cards type="Pocket" player="Okapi">SQ DQ</cards>
      <action no="5" player="Okapi" type="23" sum="€100"/>
    </round>
    <round no="2"><cards type="Flop">DK H9 S4</cards></round>
    <round no="3"><cards type="Turn">C2</cards></round>
    <round no="4"><cards type="River">D3</cards></round>
  </game>
  <game gamecode="102">
    <general>
      <startdate>2026-03-07 20:16:00</startdate>
      <players>
        <player seat="1" name="RiverOtter" chips="€117" dealer="0" win="€0" bet="€3"/>
        <player seat="3" name="Okapi" chips="€50" dealer="1" win="€5.70" bet="€7"/>
      </players>
    </general>
    <round no="0">
      <action no="1" player="Okapi" type="1" sum="€0.50"/>
      <action no="2" player="RiverOtter" type="2" sum="€1"/>
    </round>
    <round no="1">
      <cards type="Pocket" player="Okapi">X X</cards>
      <action no="3" player="Okapi" type="23" sum="€3"/>
      <cards type="Pocket" player="RiverOtter">C10 C9</cards>
      <action no="4" player="RiverOtter" type="3" sum="€2"/>
    </round>
    <round no="2">
      <cards type="Flop">SA D7 H2</cards>
      <action no="5" player="RiverOtter" type="4" sum="€0"/>
      <action no="6" player="Okapi" type="5" sum="€4"/>
      <action no="7" player="RiverOtter" type="0" sum="€0"/>
    </round>
  </game>
</session>
