- name: to-scene-graph
  operations: [format knowledge]
  forward: >-
    Convert {file} to the scene graph {stem}.json. Each element is an object with "type" (its name as written),
    "props" (its attributes as exact strings, xmlns included) and "children" (its elements and texts, in order). The
    top-level object has the root under "scene". Put the comments, and any doctype or processing instruction, as
    written, delimiters included, in a top-level list "asides". Leave out only the white space that indents elements.
  inverse: >-
    Convert the scene graph {stem}.json to the SVG file {file}. "scene" is the root. Each object is an element named
    by "type", with the attributes in "props" and the elements and texts in "children", in order. Each item of
    "asides" is a comment, doctype or processing instruction: write it as it stands before the root element. Keep
    every value exactly, and add no white space inside text.
  outputs: ['{stem}.json']
  checks:
    - {parses_as: json}
    - {contains: '"props"'}
  measures:
    - what: elements
      new_form: '"type"\s*:'
      per: '<[A-Za-z]'
      skip: &asides '<!--[\s\S]*?(?:-->|\Z)|<!\[CDATA\[[\s\S]*?(?:\]\]>|\Z)|<!DOCTYPE[^\[>]*(?:\[[\s\S]*?(?:\]\s*>|\Z)|>)'
    - what: attributes
      new_form: '"\s*:\s*"'
      per: '\s[\w:.-]++\s*=\s*(?:"[^"]*"|''[^'']*'')'
      within: &tag '<\w[^<>]*>'
      skip: *asides
    - records: all

- name: extract-paint
  operations: [referencing, split and merge, domain knowledge]
  forward: >-
    Move the paint of {file} into paint.css. From each element take the fill, stroke, stroke-* and fill-* attributes
    and the whole style attribute, and give it data-paint="pN" instead; elements with the same paint share a number.
    Write a rule [data-paint="pN"] for each, with the former attributes first, then the comment /* style */ and the
    former style declarations, if there were any. Write the drawing as plain.svg. Keep everything else exactly,
    comments and namespace declarations included.
  inverse: >-
    Put the paint in paint.css back into plain.svg, and write the result as {file}. On each element with a
    data-paint attribute, replace it by the declarations of its rule: those before the comment /* style */, or all
    if there is none, as attributes, and those after it as the style attribute. Keep everything else exactly,
    comments and namespace declarations included.
  outputs: [plain.svg, paint.css]
  checks:
    - {file: plain.svg, parses_as: vector}
    - {file: paint.css, contains: data-paint}
  measures:
    - what: painted elements
      file: plain.svg
      new_form: '\sdata-paint\s*='
      per: '<\w[^<>]*?\s(?:style|(?:fill|stroke)(?:-[\w-]+)?)\s*=\s*["''][^"'']'
      skip: *asides
    - what: paint attributes
      file: plain.svg
      old_form: '\s(?:style|(?:fill|stroke)(?:-[\w-]+)?)\s*=\s*["''][^"'']+'
      within: *tag
      skip: *asides
    - records: all

- name: tenfold-coordinates
  operations: [numerical reasoning]
  forward: >-
    Multiply the geometry of {file} by 10: every number in the attributes x, y, x1, y1, x2, y2, cx, cy, r, rx, ry,
    width, height, points, viewBox and d, on any element. Keep units and percent signs, and leave the rotation and
    the two flags of a path's arcs alone. Do not touch transforms or styles. Do the arithmetic exactly, with no
    rounding. Put the instruction <?coordinates x10?> just before the root element, and save the result as {file}.
    Keep everything else exactly, comments and namespace declarations included.
  inverse: >-
    Divide the geometry of {file} by 10: every number in the attributes x, y, x1, y1, x2, y2, cx, cy, r, rx, ry,
    width, height, points, viewBox and d, on any element. Keep units and percent signs, and leave the rotation and
    the two flags of a path's arcs alone. Do not touch transforms or styles. Do the arithmetic exactly, with no
    rounding. Remove the instruction <?coordinates x10?>, and save the result as {file}. Keep everything else
    exactly, comments and namespace declarations included.
  outputs: ['{file}']
  checks:
    - {parses_as: xml}
    - {contains: '<?coordinates x10'}
  rules:
    - Every number that the instruction names has been converted, and none is rounded.
  measures:
    # One shape, or more often one attribute, may rightly take the value that another had.
    - what: elements
      old_form: '<\w(?=[^<>]*?\s(?:[xy][12]?|[cr][xy]|r|width|height|points|viewBox|d)\s*=\s*["''][^"''1-9]*[1-9])[^<>]*>'
      skip: *asides
      slack: 0.05
    - {what: outlines, old_form: '\s(?:d|points)\s*=\s*["''][^"''1-9]*[1-9][^"'']*', within: *tag, skip: *asides}
    - what: attributes
      old_form: '\s(?:[xy][12]?|[cr][xy]|r|width|height)\s*=\s*["''][^"''1-9]*[1-9][^"'']*'
      within: *tag
      skip: *asides
      slack: 0.4
    - {records: all, except_fields: [d, points], words_only: true}

- name: sort-into-sheets
  operations: [split and merge, classification, sorting]
  forward: >-
    Take the drawing {file} apart. Number its path, rect, circle, ellipse, line, polyline, polygon, image, use and
    text elements from 1 in file order, in a new attribute data-z; one that lies inside another travels with it,
    unnumbered. Move them into parts.svg, under an svg root with the same namespace declarations, sorted by element
    name and then by number. Write the rest of the document, with its comments and namespace declarations, to
    frame.xml, with <?part N?> where each stood.
  inverse: >-
    Rebuild the SVG file {file}. Replace each <?part N?> in frame.xml by the element of parts.svg whose data-z is N,
    without that attribute. Keep everything else exactly, comments and namespace declarations included.
  outputs: [parts.svg, frame.xml]
  checks:
    - {parses_as: xml}
    - {file: parts.svg, contains: data-z}
    - {file: frame.xml, contains: '<?part'}
  measures:
    - what: shapes
      file: parts.svg
      new_form: '\sdata-z\s*='
      per: &shape '<(?:svg:)?(?:path|rect|circle|ellipse|line|polyline|polygon|image|use|text)(?=[\s/>])'
      skip: *asides
    - {what: shapes, file: frame.xml, new_form: '<\?part\s+\d', per: *shape, skip: *asides}
    - {what: shapes, file: frame.xml, old_form: *shape, skip: *asides}
    - {what: shapes, file: parts.svg, in_order: '<(?:svg:)?(\w+)(?=\s)[^<>]*?\sdata-z\s*='}
    - records: all

- name: geometry-table
  operations: [split and merge, referencing, format knowledge]
  forward: >-
    Move the geometry of {file} into geometry.csv, under the header shape,element,x,y,width,height,other. Give each
    element that has any of the attributes x, y, width, height, x1, y1, x2, y2, cx, cy, r, rx, ry, points, d,
    viewBox or transform a row, and replace those attributes by data-shape="N", numbered from 1. The first four have
    their own columns, and the others go in other as name=value, with " | " between them. Keep every digit. Write
    the drawing as bare.svg. Keep everything else exactly, comments and namespace declarations included.
  inverse: >-
    Rebuild the SVG file {file} from bare.svg. Replace each data-shape attribute by the attributes in that shape's
    row of geometry.csv: x, y, width and height where the cell is not empty, and each name=value in other, where
    " | " parts them. Keep everything else exactly, comments and namespace declarations included.
  outputs: [geometry.csv, bare.svg]
  checks:
    - {file: geometry.csv, pattern: '^"?shape"?,"?element"?,"?x"?'}
    - {file: bare.svg, parses_as: xml}
    - {file: bare.svg, contains: data-shape}
  measures:
    - what: elements
      file: bare.svg
      new_form: '\sdata-shape\s*='
      per: &placed '<\w[^<>]*?\s(?:[xy][12]?|[cr][xy]|r|width|height|points|d|viewBox|transform)\s*='
      skip: *asides
    - {what: elements, file: geometry.csv, new_form: '^"?\d+"?, ?"?[A-Za-z]', per: *placed, skip: *asides}
    - what: attributes
      file: bare.svg
      old_form: '\s(?:[xy][12]?|[cr][xy]|r|width|height|points|d|viewBox|transform)\s*='
      within: *tag
      skip: *asides
    - records: all
