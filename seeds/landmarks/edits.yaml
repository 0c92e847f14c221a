- name: to-geojson
  operations: [format knowledge, domain knowledge, split and merge]
  forward: >-
    Move the placemarks of {file} into the GeoJSON FeatureCollection places.geojson, as features with the ids 1, 2
    and so on. A Point, LineString or Polygon becomes the geometry, with every digit, and its settings (such as
    extrude) go as XML in the property "settings". Any other geometry, or one with attributes or with settings on a
    ring, stays XML, and the feature's geometry is null. The other properties are "name", "description",
    "attributes" (an object) and "xml" (all other children, as XML). Write the rest of the document, with its
    comments and namespace declarations, to frame.xml, with <?place ID?> where each placemark stood.
  inverse: >-
    Rebuild the KML file {file}. Replace each <?place ID?> in frame.xml by a Placemark made from the feature with
    that id in places.geojson: its "attributes", its "name" and "description" if it has them, the children in "xml",
    and its geometry, unless null, as a KML Point, LineString or Polygon (the first ring is the outer one) that
    holds the XML in "settings". Keep every digit. Keep everything else exactly, comments and namespace declarations
    included.
  outputs: [places.geojson, frame.xml]
  checks:
    - {file: places.geojson, parses_as: json}
    - {file: places.geojson, contains: FeatureCollection}
    - {file: frame.xml, parses_as: xml}
  measures:
    - {what: placemarks, file: places.geojson, new_form: '"type"\s*:\s*"Feature"', per_record: Placemark}
    - {what: places, file: frame.xml, new_form: &place '<\?place\s+(\d+)', per_record: Placemark, distinct: true}
    - what: placemarks
      file: frame.xml
      old_form: &placemark '<Placemark\b'
      skip: &asides '<!--[\s\S]*?(?:-->|\Z)|<!\[CDATA\[[\s\S]*?(?:\]\]>|\Z)'
    - what: points and lines
      file: places.geojson
      new_form: '"coordinates"\s*:'
      per: '<(?:Point|LineString)>'
      within: &single '<Placemark\b(?:[^<]++|<(?!/?Placemark\b|MultiGeometry\b))*+</Placemark>'
      skip: *asides
    - records: all

- name: to-attribute-tables
  operations: [format knowledge, split and merge, referencing]
  forward: >-
    Move the placemarks of {file} into two tables. places.csv, with the header
    n,id,name,address,description,style,more, has a row for each, numbered from 1; id is its id attribute, style its
    styleUrl, and more all its other children, geometry and empty elements included, as XML. Where an ExtendedData
    holds nothing but Data elements with just a value, leave it out of more and list them in data.csv, under the
    header n,name,value. Keep every value exactly. Write the rest of the document, with its comments and namespace
    declarations, to frame.xml, with <?place N?> where each placemark stood.
  inverse: >-
    Rebuild the KML file {file}. Replace each <?place N?> in frame.xml by a Placemark made from row N of places.csv:
    an id attribute and the children name, address, description and styleUrl (style) where the cell is not empty,
    the XML in more, and, if data.csv has rows for N, an ExtendedData with a Data element and its value for each.
    Keep everything else exactly, comments and namespace declarations included.
  outputs: [places.csv, data.csv, frame.xml]
  checks:
    - {file: places.csv, pattern: '^"?n"?,"?id"?,"?name"?'}
    - {file: data.csv, pattern: '^"?n"?,"?name"?,"?value"?'}
    - {file: frame.xml, parses_as: xml}
  measures:
    - {what: placemarks, file: places.csv, new_form: '^"?(\d+)"?,', per_record: Placemark, distinct: true}
    - {what: places, file: frame.xml, new_form: *place, per_record: Placemark, distinct: true}
    - {what: placemarks, file: frame.xml, old_form: *placemark, skip: *asides}
    - what: data values
      file: data.csv
      new_form: '^"?\d+"?,'
      per: '<Data\s'
      within: >-
        (?x) <ExtendedData> (?: \s*<Data\s+name="[^"]*">\s*<value>[^<]*</value>\s*</Data> )++ \s*</ExtendedData>
        (?= (?:[^<]++|<(?!/?Placemark\b))*+ </Placemark> )
      skip: *asides
    - records: all

- name: latitude-first
  operations: [numerical reasoning, string manipulation, domain knowledge]
  forward: >-
    In every coordinates element of {file}, rewrite each position with the latitude first, hemisphere letters in
    place of signs, slashes between its parts and any altitude in centimetres: -1.25,52.5,3.5 becomes
    52.5N/1.25W/350cm. Do the arithmetic exactly, with no rounding. Put the instruction <?coordinates
    latitude-first?> just before the root element, and save the result as {file}. Keep everything else exactly,
    comments and namespace declarations included.
  inverse: >-
    In the coordinates elements of {file}, positions are written like 52.5N/1.25W/350cm: latitude, longitude and
    perhaps an altitude in centimetres. Rewrite each as KML's longitude,latitude or longitude,latitude,metres, with
    S and W negative. Do the arithmetic exactly, with no rounding. Remove the instruction <?coordinates
    latitude-first?>, and save the result as {file}. Keep everything else exactly, comments and namespace
    declarations included.
  outputs: ['{file}']
  checks:
    - {parses_as: xml}
    - {contains: '<?coordinates latitude-first'}
    - {pattern: '[\d.][NS]/[\d.]+[EW]'}
  rules:
    - Every number that the instruction names has been converted, and none is rounded.
  measures:
    - what: positions
      new_form: '[\d.][NS]/[\d.]+[EW]'
      per: '(?<![^\s>])[-+]?[\d.]++\s*,\s*[-+]?[\d.]++(?:\s*,\s*[-+]?[\d.]+)?'
      within: &coordinates '<coordinates>[^<]*'
      skip: *asides
    - {what: altitudes, new_form: '[EW]/-?[\d.]+cm', per: ',[-+]?[\d.]++,-?[0.]*+[1-9]', within: *coordinates, skip: *asides}
    - {records: all, except_fields: "*coordinates"}

- name: split-by-geometry
  operations: [split and merge, classification]
  forward: >-
    Sort the placemarks of {file} into two KML layers, each a kml root with the same namespace declarations and one
    Document. points.kml takes those whose geometry is a single Point, and shapes.kml all others; a layer may be
    empty. Number the placemarks from 1 in file order, and put <?place N?> before each. Write the rest of the
    document, with its comments and namespace declarations, to frame.xml, with the same <?place N?> where each
    placemark stood.
  inverse: >-
    Rebuild the KML file {file}. Replace each <?place N?> in frame.xml by the placemark that follows the same
    instruction in points.kml or shapes.kml. Take nothing else from those two, and leave no <?place?> behind. Keep
    everything else exactly, comments and namespace declarations included.
  outputs: [points.kml, shapes.kml, frame.xml]
  checks:
    - {parses_as: xml}
    - {file: frame.xml, contains: '<?place'}
  measures:
    - {what: placemarks, file: [points.kml, shapes.kml], new_form: *place, per_record: Placemark, distinct: true}
    - {what: places, file: frame.xml, new_form: *place, per_record: Placemark, distinct: true}
    - {what: placemarks, file: frame.xml, old_form: *placemark, skip: *asides}
    - {what: points, file: points.kml, new_form: *placemark, per: '<Point\b', within: *single, skip: *asides}
    - what: shapes
      file: shapes.kml
      new_form: *placemark
      per: '<Placemark\b(?:[^<]++|<(?!/?Placemark\b|Point\b))*+</Placemark>'
      skip: *asides
    - records: all

- name: gazetteer
  operations: [sorting, referencing]
  forward: >-
    Make a gazetteer of {file}. Move all its placemarks, unchanged, into gazetteer.kml (a kml root with the same
    namespace declarations and one Document), sorted by name, with nameless ones last. Put <?entry N?> before each,
    numbered from 1 in the new order. Write the rest of the document, with its comments and namespace declarations,
    to frame.xml, with each placemark's <?entry N?> where it stood.
  inverse: >-
    Rebuild the KML file {file}. Replace each <?entry N?> in frame.xml by the placemark that follows the same
    instruction in gazetteer.kml, and leave no <?entry?> behind. Keep everything else exactly, comments and
    namespace declarations included.
  outputs: [gazetteer.kml, frame.xml]
  checks:
    - {parses_as: xml}
    - {file: gazetteer.kml, contains: '<?entry'}
    - {file: frame.xml, contains: '<?entry'}
  measures:
    - {what: placemarks, file: gazetteer.kml, new_form: &entry '<\?entry\s+(\d+)', per_record: Placemark, distinct: true}
    - {what: places, file: frame.xml, new_form: *entry, per_record: Placemark, distinct: true}
    - {what: placemarks, file: frame.xml, old_form: *placemark, skip: *asides}
    - what: names
      file: gazetteer.kml
      in_order: &name '<Placemark\b[^<>]*>\s*<name>\s*(?:<!\[CDATA\[)?([^<\s][^<]*)'
      per: *name
    - records: all
