<?xml version="1.0" encoding="UTF-8"?>
<!-- Wendle Local Studies Library: March accessions, for loading into the county catalogue -->
<collection xmlns="http://www.loc.gov/MARC21/slim">
<record>
  <leader>00000cam a2200000 i 4500</leader>
  <controlfield tag="001">00418827</controlfield>
  <controlfield tag="005">20250311142208.0</controlfield>
  <controlfield tag="008">250304s2019    enkab    b    001 0 eng d</controlfield>
  <datafield tag="040" ind1=" " ind2=" "><subfield code="a">WLSL</subfield><subfield code="b">eng</subfield><subfield code="e">rda</subfield><subfield code="c">WLSL</subfield></datafield>
  <datafield tag="082" ind1="0" ind2="4"><subfield code="a">386.480942</subfield><subfield code="2">23</subfield></datafield>
  <datafield tag="100" ind1="1" ind2=" "><subfield code="a">Thorneycliffe, Zoë,</subfield><subfield code="d">1951-</subfield><subfield code="e">author.</subfield></datafield>
  <datafield tag="245" ind1="1" ind2="4">
    <subfield code="a">The leggers of Cold Ash :</subfield>
    <subfield code="b">work and wages on the Wendle Navigation, 1794-1921 /</subfield>
    <subfield code="c">Zoë Thorneycliffe ; with drawings by P.J. Okoro.</subfield>
  </datafield>
  <datafield tag="250" ind1=" " ind2=" "><subfield code="a">Second edition, corrected.</subfield></datafield>
  <datafield tag="264" ind1=" " ind2="1"><subfield code="a">Wendle :</subfield><subfield code="b">Towpath &amp; Tiller Press,</subfield><subfield code="c">[2019]</subfield></datafield>
  <datafield tag="300" ind1=" " ind2=" "><subfield code="a">xiv, 212 pages :</subfield><subfield code="b">illustrations, maps ;</subfield><subfield code="c">24 cm</subfield></datafield>
  <datafield tag="504" ind1=" " ind2=" "><subfield code="a">Includes bibliographical references (pages 197-205) and index.</subfield></datafield>
  <datafield tag="650" ind1=" " ind2="0"><subfield code="a">Canal-boat workers</subfield><subfield code="z">England</subfield><subfield code="x">History</subfield><subfield code="y">19th century.</subfield></datafield>
  <datafield tag="700" ind1="1" ind2=" "><subfield code="a">Okoro, P. J.,</subfield><subfield code="e">illustrator.</subfield></datafield>
  <datafield tag="852" ind1="8" ind2=" "><subfield code="b">Open shelves</subfield><subfield code="h">L386 THO</subfield><subfield code="p">30117004188271</subfield></datafield>
</record>
<!-- Date taken from the watermark. Conservation has it until June. -->
<record>
  <leader>00000nem a22000007a 4500</leader>
  <controlfield tag="001">00418903</controlfield>
  <controlfield tag="007">aj canzn</controlfield>
  <controlfield tag="008">250312s1827    enk       a     0   eng d</controlfield>
  <datafield tag="034" ind1="1" ind2=" "><subfield code="a">a</subfield><subfield code="b">4752</subfield></datafield>
  <datafield tag="110" ind1="2" ind2=" "><subfield code="a">Company of Proprietors of the Wendle Navigation.</subfield></datafield>
  <datafield tag="245" ind1="1" ind2="2"><subfield code="a">A plan of the intended reservoir at Hob's Moss</subfield><subfield code="h">[cartographic material] :</subfield><subfield code="b">shewing the lands to be overflowed.</subfield></datafield>
  <datafield tag="255" ind1=" " ind2=" "><subfield code="a">Scale [1:4,752]. 6 chains to 1 in.</subfield></datafield>
  <datafield tag="260" ind1=" " ind2=" "><subfield code="a">[S.l. :</subfield><subfield code="b">s.n.,</subfield><subfield code="c">1827?]</subfield></datafield>
  <datafield tag="300" ind1=" " ind2=" "><subfield code="a">1 map :</subfield><subfield code="b">hand col. ;</subfield><subfield code="c">47 x 63 cm.</subfield></datafield>
  <datafield tag="500" ind1=" " ind2=" "><subfield code="a">Oriented with north to the upper left.</subfield></datafield>
  <datafield tag="500" ind1=" " ind2=" "><subfield code="a">Torn along the lower fold, with loss of three owners' names. Pencilled on verso: "Not proceeded with".</subfield><subfield code="5">WLSL</subfield></datafield>
  <datafield tag="651" ind1=" " ind2="4"><subfield code="a">Hob's Moss (England)</subfield><subfield code="v">Maps.</subfield></datafield>
</record>
<record>
  <leader>00000nim a2200000 i 4500</leader>
  <controlfield tag="001">00419010</controlfield>
  <controlfield tag="008">250320s1984    xx nnnn        t    pol d</controlfield>
  <datafield tag="041" ind1="0" ind2=" "><subfield code="d">pol</subfield><subfield code="d">eng</subfield></datafield>
  <datafield tag="100" ind1="1" ind2=" "><subfield code="a">Wróblewska-Hale, Halina,</subfield><subfield code="d">1922-2003,</subfield><subfield code="e">interviewee.</subfield></datafield>
  <datafield tag="245" ind1="1" ind2="0"><subfield code="a">[Memories of the resettlement camp and of Brindle's dyeworks].</subfield></datafield>
  <datafield tag="300" ind1=" " ind2=" "><subfield code="a">2 audiocassettes (1 hr., 47 min.)</subfield></datafield>
  <datafield tag="506" ind1="1" ind2=" "><subfield code="a">Side 4 is closed until 2034 at the family's request.</subfield></datafield>
  <datafield tag="520" ind1=" " ind2=" "><subfield code="a">Describes arriving in the winter of 1947, hut life, night shifts in the vat room, and the founding of the Saturday school.</subfield></datafield>
  <datafield tag="856" ind1="4" ind2="2"><subfield code="3">Transcript</subfield><subfield code="u">https://example.org/wendle/oral/1984-06.pdf</subfield></datafield>
</record>
</collection>
