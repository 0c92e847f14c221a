<?xml version="1.0" encoding="UTF-8"?>
<VOTABLE version="1.4" xmlns="http://www.ivoa.net/xml/VOTable/v1.3">
 <DESCRIPTION>Heron Hill Observatory variable star search, field 07 in Cassiopeia. The objects are invented.</DESCRIPTION>
 <INFO name="pipeline" value="hhphot 2.10"/>
 <RESOURCE name="HHV-07" type="results">
  <COOSYS ID="sky" system="ICRS" epoch="J2016.0"/>
  <INFO name="nights" value="41">Six nights in November were rejected for dew on the corrector.</INFO>
  <TABLE name="candidates">
   <DESCRIPTION>Stars whose scatter is over three times that of their neighbours of like brightness.</DESCRIPTION>
   <PARAM name="aperture" datatype="float" unit="arcsec" ucd="phys.angSize" value="5.6"/>
   <FIELD name="HHV" datatype="char" arraysize="*" ucd="meta.id;meta.main">
    <DESCRIPTION>Running number in order of discovery; gaps are withdrawn candidates</DESCRIPTION>
   </FIELD>
   <FIELD name="RA" datatype="double" unit="deg" ucd="pos.eq.ra;meta.main" ref="sky" precision="5"/>
   <FIELD name="Dec" datatype="double" unit="deg" ucd="pos.eq.dec;meta.main" ref="sky" precision="5"/>
   <FIELD name="Vmax" datatype="float" unit="mag" ucd="phot.mag;em.opt.V">
    <DESCRIPTION>Magnitude at maximum light, not corrected for reddening</DESCRIPTION>
   </FIELD>
   <FIELD name="Amp" datatype="float" unit="mag" ucd="src.var.amplitude"/>
   <FIELD name="Period" datatype="double" unit="d" ucd="time.period">
    <DESCRIPTION>Empty where fewer than two cycles were covered</DESCRIPTION>
   </FIELD>
   <FIELD name="Nobs" datatype="short" ucd="meta.number"><VALUES null="-1"/></FIELD>
   <FIELD name="Type" datatype="char" arraysize="*" ucd="src.class">
    <DESCRIPTION>Variability class; a colon marks a doubtful one</DESCRIPTION>
   </FIELD>
   <DATA><TABLEDATA>
<TR><TD>0701</TD><TD>14.20871</TD><TD>+60.41236</TD><TD>12.84</TD><TD>0.47</TD><TD>0.371942</TD><TD>1184</TD><TD>EW</TD></TR>
<TR><TD>0702</TD><TD>13.77309</TD><TD>+60.88412</TD><TD>11.37</TD><TD>0.82</TD><TD>2.90517</TD><TD>1203</TD><TD>EA</TD></TR>
<TR><TD>0704</TD><TD>14.96155</TD><TD>+60.10587</TD><TD>13.52</TD><TD>0.06</TD><TD>0.084713</TD><TD>1166</TD><TD>DSCT</TD></TR>
<TR><TD>0705</TD><TD>14.41028</TD><TD>+61.02944</TD><TD>10.91</TD><TD>1.35</TD><TD/><TD>642</TD><TD>SR:</TD></TR>
<TR><TD>0706</TD><TD>13.50662</TD><TD>+60.33071</TD><TD>14.76</TD><TD>0.91</TD><TD>0.552806</TD><TD>987</TD><TD>RRAB</TD></TR>
<!-- 0709 is blended with a star 4 arcsec to the east, so its true amplitude is larger -->
<TR><TD>0709</TD><TD>15.11493</TD><TD>+60.67750</TD><TD>13.08</TD><TD>0.19</TD><TD>0.68344</TD><TD>1171</TD><TD>EB</TD></TR>
<TR><TD>0710</TD><TD>14.63817</TD><TD>+60.59123</TD><TD>12.20</TD><TD>0.64</TD><TD>5.3712</TD><TD>1198</TD><TD>DCEP</TD></TR>
<TR><TD>0711</TD><TD>13.94240</TD><TD>+60.07368</TD><TD>15.31</TD><TD>2.9</TD><TD/><TD>214</TD><TD>UG:</TD></TR>
<TR><TD>0712</TD><TD>14.05576</TD><TD>+60.74905</TD><TD>14.13</TD><TD>0.33</TD><TD>0.289127</TD><TD>1109</TD><TD>EW</TD></TR>
<TR><TD>0715</TD><TD>15.28734</TD><TD>+60.95019</TD><TD>11.95</TD><TD>0.08</TD><TD>7.84</TD><TD>803</TD><TD>BY</TD></TR>
<TR><TD>0716a</TD><TD>14.77902</TD><TD>+60.28641</TD><TD>13.69</TD><TD>0.25</TD><TD>1.61098</TD><TD>1152</TD><TD>EA</TD></TR>
<TR><TD>0716b</TD><TD>14.78361</TD><TD>+60.28497</TD><TD>14.40</TD><TD>0.11</TD><TD>0.9973</TD><TD>1140</TD><TD>ROT:</TD></TR>
<!-- the next two were measured from archived frames, which were not counted -->
<TR><TD>0718</TD><TD>13.61185</TD><TD>+61.11276</TD><TD>9.87</TD><TD>0.14</TD><TD/><TD>-1</TD><TD>GCAS</TD></TR>
<TR><TD>0719</TD><TD>15.40320</TD><TD>+60.44858</TD><TD>12.6</TD><TD>3.8</TD><TD>312</TD><TD>-1</TD><TD>M</TD></TR>
<TR><TD>0721</TD><TD>14.33049</TD><TD>+60.19732</TD><TD>14.98</TD><TD>0.44</TD><TD>0.318650</TD><TD>931</TD><TD>RRC|EW</TD></TR>
   </TABLEDATA></DATA>
  </TABLE>
  <TABLE name="comparison">
   <FIELD name="Star" datatype="char" arraysize="2" ucd="meta.id"/>
   <FIELD name="V" datatype="float" unit="mag" ucd="phot.mag;em.opt.V"/>
   <FIELD name="B-V" datatype="float" unit="mag" ucd="phot.color"/>
   <FIELD name="Used" datatype="boolean" ucd="meta.code">
    <DESCRIPTION>False for a star that saturates in good seeing</DESCRIPTION>
   </FIELD>
   <DATA><TABLEDATA>
<TR><TD>C1</TD><TD>11.482</TD><TD>0.613</TD><TD>T</TD></TR>
<TR><TD>C2</TD><TD>12.907</TD><TD>0.488</TD><TD>T</TD></TR>
<TR><TD>C3</TD><TD>9.654</TD><TD>-0.021</TD><TD>F</TD></TR>
<TR><TD>K</TD><TD>13.315</TD><TD>1.104</TD><TD>T</TD></TR>
   </TABLEDATA></DATA>
  </TABLE>
 </RESOURCE>
</VOTABLE>
