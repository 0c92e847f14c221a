- name: points-to-csv
  operations: [format knowledge, split and merge]
  forward: >-
    Move every wpt, rtept and trkpt of {file} into points.csv, in order, under the header
    run,kind,lat,lon,ele,time,name,more. A run is a series of neighbouring points under one parent, numbered from 1;
    kind is the element's name; more holds the point's other children as XML. Keep every digit. Write the rest of
    the document, with its comments and namespace declarations, to frame.xml, with <?points N?> in place of run N.
  inverse: >-
    Rebuild the GPX file {file} from frame.xml and points.csv. Replace each <?points N?> by the rows of run N, in
    order: an element named by kind, with lat and lon attributes, children ele, time and name where the cell is not
    empty, and the XML in more. Keep everything else exactly, comments and namespace declarations included.
  outputs: [points.csv, frame.xml]
  checks:
    - {file: points.csv, pattern: '^"?run"?,"?kind"?,"?lat"?,"?lon"?'}
    - {file: frame.xml, parses_as: xml}
    - {file: frame.xml, contains: '<?points'}
  measures:
    - what: points
      file: points.csv
      new_form: '^"?\d+"?, ?"?(?:\w+:)?(?:wpt|rtept|trkpt)'
      per_record: &points [waypoint, route point, track point]
    - what: points
      file: frame.xml
      old_form: &point '<(?:\w+:)?(?:wpt|rtept|trkpt)\s[^<>]*'
      skip: &asides '<!--[\s\S]*?(?:-->|\Z)|<!\[CDATA\[[\s\S]*?(?:\]\]>|\Z)'
    - records: all

- name: to-geojson
  operations: [format knowledge, domain knowledge]
  forward: >-
    Convert {file} to the GeoJSON FeatureCollection {stem}.geojson, with features in order: a Point for each waypoint,
    a LineString for each route and a MultiLineString, a line to a segment, for each track. Positions are [lon, lat],
    or [lon, lat, ele], with every digit. In properties, give "kind" (wpt, rte or trk), "xml" (its other children, as
    XML) and, for lines, "points": the other children of each point as XML, nested like the coordinates. Put a
    segment's own extensions in "segments", a list of XML strings. At the top level, put the attributes of gpx, xmlns
    included, in "gpx", and its other children in "xml". Put the comments, and any doctype or processing instruction,
    as written, delimiters included, in a top-level list "asides".
  inverse: >-
    Convert {stem}.geojson to the GPX file {file}. "gpx" holds the root's attributes and the top-level "xml" its other
    children. Each feature, in order, is the element that its "kind" names, with the children in its "xml"; each line
    of a trk is a trkseg, with its entry of "segments", if any. A position is [lon, lat] or [lon, lat, ele], and the
    matching entry of "points" holds that point's other children (for a waypoint, they are in "xml"). Each item of
    "asides" is a comment, doctype or processing instruction: write it as it stands before the root element. Keep
    every digit.
  outputs: ['{stem}.geojson']
  checks:
    - {parses_as: json}
    - {contains: FeatureCollection}
    - {contains: '"coordinates"'}
  measures:
    - {what: points, new_form: '\[\s*-?\d[\d.eE+-]*\s*,\s*-?\d', per_record: *points}
    - {what: features, new_form: '"kind"\s*:', per_record: [waypoint, route, track]}
    - records: all

- name: delta-positions
  operations: [numerical reasoning]
  forward: >-
    Delta-encode the positions in {file}. On every wpt, rtept and trkpt but the first in the file, replace lat and
    lon by dlat and dlon: the difference in degrees from the point before it in the file, whatever its kind. Do the
    arithmetic exactly, with no rounding. Put the instruction <?positions delta?> just before the root element, and
    save the result as {file}. Keep everything else exactly, comments and namespace declarations included.
  inverse: >-
    In {file}, a point with dlat and dlon lies that many degrees from the point (wpt, rtept or trkpt) before it in
    the file. Replace them by absolute lat and lon attributes. Do the arithmetic exactly, with no rounding. Remove
    the instruction <?positions delta?>, and save the result as {file}. Keep everything else exactly, comments and
    namespace declarations included.
  outputs: ['{file}']
  checks:
    - {parses_as: xml}
    - {contains: '<?positions delta'}
    - {pattern: \bdlat\s*=}
  rules:
    - Every number that the instruction names has been converted, and none is rounded.
  measures:
    - {what: points, new_form: '\sdlat\s*=', per_record: *points, spare: 1}
    # A coordinate under one degree could equal a difference by chance.
    - {what: coordinates, old_form: '\sd?l(?:at|on)\s*=\s*["'']([-+]?[1-9]\d*\.0*[1-9]\d*)', skip: *asides, spare: 2}
    - {records: all, except_fields: &position ["@lat", "@lon"]}

- name: microdegrees
  operations: [numerical reasoning, string manipulation]
  forward: >-
    In {file}, replace the lat and lon attributes of every point by one attribute, pos, that gives both in
    millionths of a degree with a hemisphere letter in place of the sign: lat="-12.5" lon="3.0000425" becomes
    pos="12500000S 3000042.5E". Do the arithmetic exactly, with no rounding. Put the instruction <?positions
    microdegrees?> just before the root element, and save the result as {file}. Keep everything else exactly,
    comments and namespace declarations included.
  inverse: >-
    In {file}, each pos attribute gives a latitude and a longitude in millionths of a degree; S and W are negative.
    Replace it by lat and lon attributes in decimal degrees. Do the arithmetic exactly, with no rounding. Remove the
    instruction <?positions microdegrees?>, and save the result as {file}. Keep everything else exactly, comments
    and namespace declarations included.
  outputs: ['{file}']
  checks:
    - {parses_as: xml}
    - {contains: '<?positions microdegrees'}
    - {pattern: '\d[NS] [\d.]+[EW]'}
  rules:
    - Every number that the instruction names has been converted, and none is rounded.
  measures:
    - {what: points, new_form: '\spos\s*=\s*["''][\d.]+[NS] +[\d.]+[EW]', per_record: *points}
    - {what: latitudes, old_form: '\s(?:lat|pos)\s*=\s*["'']-?([1-9]\d*\.\d+)', skip: *asides}
    - {records: all, except_fields: *position}

- name: north-to-south
  operations: [sorting, referencing, split and merge]
  forward: >-
    Number the wpt, rtept and trkpt elements of {file} from 1 in file order. Move them into sorted.xml, under a root
    <points> that has the same namespace declarations, sorted from north to south, each with its number in a new
    attribute n and otherwise unchanged. Write the rest of the document, with its comments and namespace
    declarations, to frame.xml, with <?points FIRST-LAST?> in place of each series of neighbouring points.
  inverse: >-
    Rebuild the GPX file {file}. Replace each <?points FIRST-LAST?> in frame.xml by the elements of sorted.xml whose
    n lies in that range, in order of n and without that attribute. Keep everything else exactly, comments and
    namespace declarations included.
  outputs: [sorted.xml, frame.xml]
  checks:
    - {parses_as: xml}
    - {file: sorted.xml, pattern: '\bn=["'']1["'']'}
    - {file: frame.xml, contains: '<?points'}
  measures:
    - {what: points, file: sorted.xml, new_form: '\sn\s*=\s*["''](\d+)', per_record: *points, distinct: true}
    - what: points
      file: sorted.xml
      in_order: &latitude '<(?:\w+:)?(?:wpt|rtept|trkpt)\b[^<>]*?\slat\s*=\s*["'']([^"'']+)'
      per: *latitude
      by: number
      descending: true
      skip: *asides
    - {what: points, file: frame.xml, old_form: *point, skip: *asides}
    - records: all
