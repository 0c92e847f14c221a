- name: to-m3u
  operations: [format knowledge, numerical reasoning, domain knowledge]
  forward: >-
    Convert the tracks of {file} to the extended M3U playlist {stem}.m3u8, which starts with #EXTM3U. Give each track
    the line "#EXTINF:SECONDS,TITLE", with its duration in seconds to the millisecond, or -1 if it has none; then
    #EXTART: with its creator and #EXTALB: with its album, if it has them; then a line "#XSPF:" with all its other
    children as XML; and last its first location, or "-" if it has none. Write the rest of the document, with its
    namespace declarations and all comments (those among the tracks too), to frame.xml, with one <?tracks?> in place
    of the tracks.
  inverse: >-
    Rebuild the XSPF playlist {file}: replace <?tracks?> in frame.xml by the tracks of {stem}.m3u8, in order. #EXTINF
    gives the duration in seconds (write milliseconds; -1 means none) and, after the first comma, the title, if any.
    #EXTART is the creator, #EXTALB the album, and #XSPF holds further children as XML. The line that ends a track is
    its first location ("-" means none). Escape those texts as XML requires. Keep everything else exactly, comments
    and namespace declarations included.
  outputs: ['{stem}.m3u8', frame.xml]
  checks:
    - {file: '{stem}.m3u8', contains: '#EXTM3U'}
    - {file: '{stem}.m3u8', pattern: '^#EXTINF:-?\d'}
    - {file: frame.xml, parses_as: xml}
  measures:
    - {what: tracks, file: '{stem}.m3u8', new_form: '^#EXTINF:', per_record: track}
    - what: creators and albums
      file: '{stem}.m3u8'
      new_form: '^#EXT(?:ART|ALB):'
      per: '<(?:creator|album)>\s*[^<\s]'
      within: &tracks '<trackList\b[\s\S]*?(?:</trackList>|\Z)'
      # Comments, and the elements whose children may share the names of a track's.
      skip: &foreign '<!--[\s\S]*?(?:-->|\Z)|<(extension|attribution)\b[^<>]*(?<!/)>[\s\S]*?(?:</\1>|\Z)'
    - {what: durations, file: '{stem}.m3u8', old_form: '(?:<duration>|^#EXTINF:) *([1-9]\d*) *[<,]', skip: *foreign}
    - &moved {what: tracks, file: frame.xml, old_form: '<track\b', skip: *foreign}
    - &records {records: all, except_fields: duration}

- name: to-jspf
  operations: [format knowledge]
  forward: >-
    Convert {file} to JSPF as {stem}.jspf: a JSON object whose "playlist" has a member for each child of the playlist,
    and "track", an array of such objects for the tracks. A track's location and identifier are arrays of strings;
    link and meta are arrays of objects that each map one rel to its value; duration and trackNum are numbers. Put
    extension, attribution and anything that JSPF cannot hold as XML in a member "xml", and an element's attributes,
    xmlns included, in "attributes". Put the comments, and any doctype or processing instruction, as written,
    delimiters included, in a top-level list "asides".
  inverse: >-
    Convert the JSPF playlist {stem}.jspf to the XSPF file {file}, with the tracks in order inside trackList. Each
    item of an array is an element of its own; in link and meta, the name is the rel attribute. "attributes" holds an
    element's attributes, and "xml" further children. Each item of "asides" is a comment, doctype or processing
    instruction: write it as it stands before the root element. Keep every value exactly.
  outputs: ['{stem}.jspf']
  checks:
    - {parses_as: json}
    - {contains: '"track"'}
  measures:
    - what: values
      new_form: '"(?:location|title|creator|album|annotation|duration|image|info)"\s*:'
      per: '<(?:title|creator|album|annotation|duration|image|info)>|<location>(?![^<]*</location>\s*<location)'
      skip: *foreign
    - records: all

- name: running-order
  operations: [numerical reasoning, format knowledge]
  forward: >-
    Write the tracks of {file} as the running order running-order.csv, under the header
    start,end,title,creator,album,more. The first track starts at 0:00:00.000 and each other when the last ends; write
    times as H:MM:SS.mmm. A track with no duration takes no time and has an empty end. more holds all children but
    title, creator, album and duration, as XML. Write the rest of the document, with its namespace declarations and
    all comments (those among the tracks too), to frame.xml, with one <?tracks?> in place of the tracks.
  inverse: >-
    Rebuild the XSPF playlist {file}: replace <?tracks?> in frame.xml by a track for each row of running-order.csv, in
    order. It has a title, creator and album where the cell is not empty, the children in more, and, unless end is
    empty, a duration of end minus start in milliseconds. Escape the plain cells as XML requires. Keep everything else
    exactly, comments and namespace declarations included.
  outputs: [running-order.csv, frame.xml]
  checks:
    - {file: running-order.csv, pattern: '^"?start"?,"?end"?,"?title"?'}
    - {file: running-order.csv, contains: '0:00:00.000'}
    - {file: frame.xml, parses_as: xml}
  measures:
    - what: timed tracks
      file: running-order.csv
      new_form: '^"?\d+:\d\d:\d\d\.\d{3}"?, ?"?\d+:\d\d:'
      per: '<duration>\s*\d'
      skip: *foreign
    - {what: tracks, file: running-order.csv, new_form: '^"?\d+:\d\d:\d\d\.\d{3}"?,', per_record: track}
    - *moved
    - *records

- name: sort-by-title
  operations: [sorting, referencing]
  forward: >-
    Sort the tracks of {file} by title, with untitled ones last (or, if they are in that order already, reverse them),
    and write the playlist as sorted.xspf. In order.csv, under the header now,was, give each track's new and old
    place, counted from 1. Change nothing inside a track. Keep everything else exactly, comments and namespace
    declarations included.
  inverse: >-
    order.csv gives, for each track of sorted.xspf, its place there (now) and its proper place (was). Put the tracks
    in their proper order and write the playlist as {file}. Keep everything else exactly, comments and namespace
    declarations included.
  outputs: [sorted.xspf, order.csv]
  checks:
    - {file: sorted.xspf, parses_as: playlist}
    - {file: order.csv, pattern: '^"?now"?,"?was"?'}
  measures:
    - what: tracks
      file: sorted.xspf
      in_order: &title '<track\b(?:(?!</?track\b|<extension\b|<!--)[\s\S])*?<title>([^<]+)'
      per: *title
      skip: *foreign
    - {what: tracks, file: order.csv, new_form: '^"?\d+"?, ?"?\d+', per_record: track}
    - {records: all, file: sorted.xspf}

- name: music-library
  operations: [split and merge, referencing]
  forward: >-
    Move the facts about the tracks of {file} into library.json, an object that maps the ids t1, t2 and so on, given
    and listed in order of title, to each track's "title", "creator", "album" and "locations" (a list), leaving out
    what it lacks. In cues.xml, write the playlist with those children removed and a ref attribute with the id on each
    track. Keep everything else exactly, comments and namespace declarations included.
  inverse: >-
    Rebuild the XSPF playlist {file} from cues.xml. Give each track the title, creator, album and locations (a
    location element for each) that library.json lists under its ref, escaped as XML requires, and remove the ref
    attribute. Keep everything else exactly, comments and namespace declarations included.
  outputs: [library.json, cues.xml]
  checks:
    - {file: library.json, parses_as: json}
    - {file: library.json, contains: '"t1"'}
    - {file: cues.xml, parses_as: xml}
    - {file: cues.xml, pattern: 'ref=["'']t1["'']'}
  measures:
    - {what: tracks, file: cues.xml, new_form: '\bref\s*=\s*["'']t\d+', per_record: track}
    - {what: tracks, file: library.json, new_form: '"t\d+"\s*:', per_record: track}
    - what: facts
      file: cues.xml
      old_form: '<(?:title|creator|album|location)>[^<]+'
      within: *tracks
      skip: *foreign
    # JSON's escapes can change how a title sorts.
    - {what: titles, file: library.json, in_order: '"title"\s*:\s*"((?:\\.|[^"\\\n])+)', slack: 0.1}
    - records: all
