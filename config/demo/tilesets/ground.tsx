<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="32" tileheight="32" tilecount="144" columns="18">
 <image source="ground.png" width="576" height="256"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="grass"/>
 <tile id="2" type="grass"/>
 <tile id="3" type="grass"/>
 <tile id="4" type="grass"/>
 <tile id="5" type="grass"/>
 <tile id="6" type="grass"/>
 <tile id="7" type="grass"/>
 <tile id="8" type="grass"/>
 <tile id="9" type="grass"/>
 <tile id="10" type="grass"/>
 <tile id="11" type="grass"/>
 <tile id="12" type="grass"/>
 <tile id="13" type="grass"/>
 <tile id="14" type="grass"/>
 <tile id="15" type="grass"/>
 <tile id="16" type="grass"/>
 <tile id="17" type="grass"/>
 <tile id="18" type="moss 1"/>
 <tile id="19" type="moss 2"/>
 <tile id="20" type="moss 3"/>
 <tile id="21" type="moss 4"/>
 <tile id="22" type="moss 5"/>
 <tile id="23" type="moss 6"/>
 <tile id="24" type="moss 7"/>
 <tile id="25" type="moss 8"/>
 <tile id="26" type="moss 9"/>
 <tile id="27" type="moss 10"/>
 <tile id="28" type="moss 11"/>
 <tile id="29" type="moss 12"/>
 <tile id="30" type="moss 13"/>
 <tile id="31" type="moss 14"/>
 <tile id="32" type="moss 15"/>
 <tile id="33" type="moss 15"/>
 <tile id="34" type="moss 15"/>
 <tile id="35" type="moss 15"/>
 <tile id="36" type="path 1"/>
 <tile id="37" type="path 2"/>
 <tile id="38" type="path 3"/>
 <tile id="39" type="path 4"/>
 <tile id="40" type="path 5"/>
 <tile id="41" type="path 6"/>
 <tile id="42" type="path 7"/>
 <tile id="43" type="path 8"/>
 <tile id="44" type="path 9"/>
 <tile id="45" type="path 10"/>
 <tile id="46" type="path 11"/>
 <tile id="47" type="path 12"/>
 <tile id="48" type="path 13"/>
 <tile id="49" type="path 14"/>
 <tile id="50" type="path 15"/>
 <tile id="51" type="path 15"/>
 <tile id="52" type="path 15"/>
 <tile id="53" type="path 15"/>
 <tile id="54" type="water 1"/>
 <tile id="55" type="water 2"/>
 <tile id="56" type="water 3"/>
 <tile id="57" type="water 4"/>
 <tile id="58" type="water 5"/>
 <tile id="59" type="water 6"/>
 <tile id="60" type="water 7"/>
 <tile id="61" type="water 8"/>
 <tile id="62" type="water 9"/>
 <tile id="63" type="water 10"/>
 <tile id="64" type="water 11"/>
 <tile id="65" type="water 12"/>
 <tile id="66" type="water 13"/>
 <tile id="67" type="water 14"/>
 <tile id="68" type="water 15">
  <animation>
   <frame tileid="68" duration="320"/>
   <frame tileid="69" duration="320"/>
   <frame tileid="70" duration="320"/>
   <frame tileid="71" duration="320"/>
  </animation>
 </tile>
 <tile id="69" type="water 15">
  <animation>
   <frame tileid="69" duration="320"/>
   <frame tileid="70" duration="320"/>
   <frame tileid="71" duration="320"/>
   <frame tileid="68" duration="320"/>
  </animation>
 </tile>
 <tile id="70" type="water 15">
  <animation>
   <frame tileid="70" duration="320"/>
   <frame tileid="71" duration="320"/>
   <frame tileid="68" duration="320"/>
   <frame tileid="69" duration="320"/>
  </animation>
 </tile>
 <tile id="71" type="water 15">
  <animation>
   <frame tileid="71" duration="320"/>
   <frame tileid="68" duration="320"/>
   <frame tileid="69" duration="320"/>
   <frame tileid="70" duration="320"/>
  </animation>
 </tile>
 <tile id="72" type="cobbles 1"/>
 <tile id="73" type="cobbles 2"/>
 <tile id="74" type="cobbles 3"/>
 <tile id="75" type="cobbles 4"/>
 <tile id="76" type="cobbles 5"/>
 <tile id="77" type="cobbles 6"/>
 <tile id="78" type="cobbles 7"/>
 <tile id="79" type="cobbles 8"/>
 <tile id="80" type="cobbles 9"/>
 <tile id="81" type="cobbles 10"/>
 <tile id="82" type="cobbles 11"/>
 <tile id="83" type="cobbles 12"/>
 <tile id="84" type="cobbles 13"/>
 <tile id="85" type="cobbles 14"/>
 <tile id="86" type="cobbles 15"/>
 <tile id="87" type="cobbles 15"/>
 <tile id="88" type="cobbles 15"/>
 <tile id="89" type="cobbles 15"/>
 <tile id="90" type="field 1"/>
 <tile id="91" type="field 2"/>
 <tile id="92" type="field 3"/>
 <tile id="93" type="field 4"/>
 <tile id="94" type="field 5"/>
 <tile id="95" type="field 6"/>
 <tile id="96" type="field 7"/>
 <tile id="97" type="field 8"/>
 <tile id="98" type="field 9"/>
 <tile id="99" type="field 10"/>
 <tile id="100" type="field 11"/>
 <tile id="101" type="field 12"/>
 <tile id="102" type="field 13"/>
 <tile id="103" type="field 14"/>
 <tile id="104" type="field 15"/>
 <tile id="105" type="field 15"/>
 <tile id="106" type="field 15"/>
 <tile id="107" type="field 15"/>
 <tile id="108" type="boards 1"/>
 <tile id="109" type="boards 2"/>
 <tile id="110" type="boards 3"/>
 <tile id="111" type="boards 4"/>
 <tile id="112" type="boards 5"/>
 <tile id="113" type="boards 6"/>
 <tile id="114" type="boards 7"/>
 <tile id="115" type="boards 8"/>
 <tile id="116" type="boards 9"/>
 <tile id="117" type="boards 10"/>
 <tile id="118" type="boards 11"/>
 <tile id="119" type="boards 12"/>
 <tile id="120" type="boards 13"/>
 <tile id="121" type="boards 14"/>
 <tile id="122" type="boards 15"/>
 <tile id="123" type="boards 15"/>
 <tile id="124" type="boards 15"/>
 <tile id="125" type="boards 15"/>
 <tile id="126" type="flagstones 1"/>
 <tile id="127" type="flagstones 2"/>
 <tile id="128" type="flagstones 3"/>
 <tile id="129" type="flagstones 4"/>
 <tile id="130" type="flagstones 5"/>
 <tile id="131" type="flagstones 6"/>
 <tile id="132" type="flagstones 7"/>
 <tile id="133" type="flagstones 8"/>
 <tile id="134" type="flagstones 9"/>
 <tile id="135" type="flagstones 10"/>
 <tile id="136" type="flagstones 11"/>
 <tile id="137" type="flagstones 12"/>
 <tile id="138" type="flagstones 13"/>
 <tile id="139" type="flagstones 14"/>
 <tile id="140" type="flagstones 15"/>
 <tile id="141" type="flagstones 15"/>
 <tile id="142" type="flagstones 15"/>
 <tile id="143" type="flagstones 15"/>
 <wangsets>
  <wangset name="moss" type="corner" tile="-1">
   <wangcolor name="moss" color="#ff8000" tile="-1" probability="1"/>
   <wangtile tileid="18" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="19" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="20" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="21" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="22" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="23" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="24" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="25" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="26" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="27" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="28" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="29" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="30" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="32" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="33" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="34" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="35" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="path" type="corner" tile="-1">
   <wangcolor name="path" color="#ff8000" tile="-1" probability="1"/>
   <wangtile tileid="36" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="38" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="39" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="40" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="41" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="42" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="43" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="44" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="45" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="46" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="47" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="48" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="49" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="50" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="51" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="52" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="53" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="water" type="corner" tile="-1">
   <wangcolor name="water" color="#ff8000" tile="-1" probability="1"/>
   <wangtile tileid="54" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="55" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="56" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="57" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="58" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="59" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="60" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="61" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="62" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="63" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="64" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="65" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="66" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="67" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="68" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="69" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="70" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="71" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="cobbles" type="corner" tile="-1">
   <wangcolor name="cobbles" color="#ff8000" tile="-1" probability="1"/>
   <wangtile tileid="72" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="73" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="74" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="75" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="76" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="77" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="78" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="79" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="80" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="81" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="82" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="83" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="84" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="85" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="86" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="87" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="88" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="89" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="field" type="corner" tile="-1">
   <wangcolor name="field" color="#ff8000" tile="-1" probability="1"/>
   <wangtile tileid="90" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="91" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="92" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="93" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="94" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="95" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="96" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="97" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="98" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="99" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="100" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="101" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="102" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="103" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="104" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="105" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="106" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="107" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="boards" type="corner" tile="-1">
   <wangcolor name="boards" color="#ff8000" tile="-1" probability="1"/>
   <wangtile tileid="108" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="109" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="110" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="111" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="112" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="113" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="114" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="115" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="116" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="117" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="118" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="119" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="120" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="121" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="122" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="123" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="124" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="125" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="flagstones" type="corner" tile="-1">
   <wangcolor name="flagstones" color="#ff8000" tile="-1" probability="1"/>
   <wangtile tileid="126" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="127" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="128" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="129" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="130" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="131" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="132" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="133" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="134" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="135" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="136" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="137" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="138" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="139" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="140" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="141" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="142" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="143" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
