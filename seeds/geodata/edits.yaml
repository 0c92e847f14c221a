- name: to-wkt-table
  operations: [format knowledge]
  forward: >-
    Convert {file} to features.tsv, with a row for each feature under the tab-separated header wkt, properties, other,
    with no cell quoted. Write the geometry as Well-Known Text, with Z where there are altitudes, every digit kept,
    and NULL for none. Write its properties as one line of JSON, and as other a JSON object of its remaining members,
    such as id and bbox, with any extra members of its geometry under "geometry". Write the top-level object without
    its features to collection.json; if the document is a lone feature or geometry, write only its "type" there.
  inverse: >-
    Rebuild the GeoJSON file {file}. Each row of features.tsv is a Feature: convert wkt to a GeoJSON geometry with
    every digit kept (NULL is null), take "properties" from that column, and add the members in other, merging a
    "geometry" there into the geometry. Put them as "features" into the object in collection.json. If its type is
    not FeatureCollection, write just the one feature or geometry that the type names.
  outputs: [features.tsv, collection.json]
  checks:
    - {file: features.tsv, pattern: '^wkt\s+properties'}
    - {file: collection.json, parses_as: json}
  measures:
    - what: positions
      file: features.tsv
      new_form: '[(,] *-?\d[\d.eE+-]* +-?\d'
      per: &position '\[\s*-?\d[\d.eE+-]*\s*,\s*-?\d'
      within: &coordinates '"coordinates"\s*:\s*\[[-+\d.eE,\s\[\]]*'
      skip: &properties '"properties"\s*:\s*\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}'
    - what: features
      file: features.tsv
      new_form: '(?i)^"?(?:(?:MULTI)?(?:POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION|NULL)'
      per_record: feature
    - records: all

- name: to-kml
  operations: [format knowledge, domain knowledge]
  forward: >-
    Convert {file} to KML as map.kml, with a Placemark for each feature and every digit of its coordinates kept; add
    no altitude. Use MultiGeometry for the multi-part types. In a Placemark's ExtendedData, write a Data element for
    each property, with its value as JSON text, and one named "@geojson" with a JSON object of the geometry's "type"
    as "geometry_type" and the feature's other members, such as id. In the Document's own ExtendedData, put the
    top-level members other than the features, as JSON, in a Data named "@geojson"; if the document is a lone feature
    or geometry, put only its "type" there.
  inverse: >-
    Convert map.kml to the GeoJSON file {file}. Each Placemark is a Feature, with every digit of its coordinates kept,
    and a null geometry if it has none. Its Data elements are its properties, with JSON text as values, except
    "@geojson", which holds the "geometry_type" to use and the feature's other members. The Document's own "@geojson"
    holds the top-level members; if its type is not FeatureCollection, write just the one feature or geometry that the
    type names. Add nothing else, not even a Placemark's name.
  outputs: [map.kml]
  checks:
    - contains: "<Placemark"
    - contains: "</kml>"
  measures:
    - what: positions
      new_form: '(?<=[>\s])-?\d[\d.eE+-]*+(?:,-?\d[\d.eE+-]*+){1,3}(?=[\s<])'
      per: *position
      within: *coordinates
      skip: *properties
    - {what: features, new_form: '<Placemark\b', per_record: feature}
    - records: all

- name: shared-nodes
  operations: [referencing, split and merge]
  forward: >-
    Pull the positions out of {file}, as OpenStreetMap does. List each distinct position once in nodes.csv, under
    the header node,x,y,z, with ids n1, n2 and so on, every digit kept, and z empty where there is none. Write
    the document to ways.json with each geometry's "coordinates" renamed "nodes", and each position in it replaced by
    its id as a string. Keep the nesting and everything else exactly.
  inverse: >-
    Rebuild the GeoJSON file {file} from ways.json. In every geometry, rename "nodes" to "coordinates" and replace
    each id with the position [x, y] from nodes.csv, or [x, y, z] where z is filled, with every digit kept. Keep
    everything else exactly.
  outputs: [nodes.csv, ways.json]
  checks:
    - {file: nodes.csv, pattern: 'node"?, ?"?x"?, ?"?y"?, ?"?z'}
    - {file: ways.json, parses_as: json}
  measures:
    - {what: positions, file: ways.json, new_form: '"n\d+"', per: *position, within: *coordinates, skip: *properties}
    # Positions that differ in x are surely distinct, however they are spaced.
    - what: nodes
      file: nodes.csv
      new_form: '^"?n(\d+)"?,'
      per: '\[\s*(-?\d+(?:\.\d*[1-9])?)'
      distinct: true
      within: *coordinates
      skip: *properties
    - records: all

- name: delta-encode
  operations: [numerical reasoning]
  forward: >-
    Delta-encode {file} as deltas.json. In each geometry, rename "coordinates" to "deltas" and write every position
    latitude first. In each innermost list of positions, keep the first as it is and replace each later one with
    its exact decimal difference from the one before, without rounding. Altitudes stay absolute, in third place.
    Keep everything else, bounding boxes included, exactly.
  inverse: >-
    Decode deltas.json into the GeoJSON file {file}. In a geometry's "deltas", positions are latitude first, and in
    each innermost list every position after the first is the difference from the one before; a third number is
    an absolute altitude. Add them up exactly, write each position longitude first, and rename the member to
    "coordinates". Keep everything else exactly.
  outputs: [deltas.json]
  checks:
    - parses_as: json
  measures:
    # A small or round coordinate could equal a difference by chance, so it is not counted.
    - what: coordinates after the first position
      old_form: '-?(?<![\d.])[1-9]\d*\.(?=\d\d)0*[1-9]\d*'
      within: '\]\s*,\s*\[\s*-?\d[\d.]*\s*,\s*-?\d[\d.]*'
      skip: *properties
    - {what: geometries, new_form: '"deltas"\s*:', per: '"coordinates"\s*:\s*\[', skip: *properties}
    - what: first positions
      old_form: '"(?:coordinates|deltas)"\s*:[\s\[]*((-?\d[\d.]*+)\s*,\s*+(?!\2[\s,\]])-?\d[\d.]*)'
      skip: *properties
    - {records: all, except_fields: ["geometr*", coordinates]}

- name: shapefile-layers
  operations: [classification, split and merge, sorting]
  forward: >-
    Split {file} into layers, as for shapefiles: layer-points.json, layer-lines.json, layer-polygons.json and
    layer-other.json, leaving out those that would be empty. A Multi type goes with its kind, and a GeometryCollection
    or null into layer-other.json. Each is an array of objects with "fid" (the feature's place in the file, from 1)
    and "shape" (its geometry, exactly), sorted from north to south by its first position. In attributes.json, write
    an object with "collection" (the top-level members other than the features, or null if the document is a lone
    feature or geometry) and "rows" (an object that maps each fid to the feature's members other than its geometry,
    exactly, or null for a lone geometry).
  inverse: >-
    Rebuild the GeoJSON file {file}. For each fid in the layer-*.json files, in order of fid, take the members
    that "rows" in attributes.json has for it and add its "shape" as "geometry"; where the row is null, the shape
    stands alone. Put these as "features" into the object "collection", or, if that is null, write the only one by
    itself. Keep every value and digit, and write no fid.
  outputs: ["layer-*.json", attributes.json]
  checks:
    - parses_as: json
    - {file: "layer-*.json", contains: '"shape"'}
  measures:
    - {what: features, file: "layer-*.json", new_form: '"shape"\s*:', per_record: feature}
    - what: points
      file: layer-points.json
      new_form: &points '"type"\s*:\s*"(?:Multi)?Point"'
      per: *points
      skip: &not-layered '"properties"\s*:\s*\{(?:[^{}]++|\{[^{}]*+\})*+\}|"geometries"[\s\S]*?(?="Feature"|\Z)'
    - what: lines
      file: layer-lines.json
      new_form: &lines '"type"\s*:\s*"(?:Multi)?LineString"'
      per: *lines
      skip: *not-layered
    - what: polygons
      file: layer-polygons.json
      new_form: &polygons '"type"\s*:\s*"(?:Multi)?Polygon"'
      per: *polygons
      skip: *not-layered
    - what: shapes
      file: [layer-points.json, layer-lines.json, layer-polygons.json]
      in_order: '"coordinates"\s*:[\s\[]*-?\d[\d.eE+-]*\s*,\s*(-?\d[\d.eE+-]*)'
      by: number
      descending: true
    - records: all
