- name: millimetres-and-grams
  operations: [numerical reasoning, domain knowledge]
  forward: >-
    Change the units of the URDF file {file}. Multiply by 1000 the xyz of every origin, the size of every box, the
    radius and length of every cylinder and sphere, and the value of every mass; multiply the attributes of every
    inertia by 1000000000. Leave alone whatever is inside a gazebo element or a comment, or is not a plain number.
    Do the arithmetic exactly, with no rounding. Put the instruction <?units mm-g?> just before the root element,
    and save the result as {file}. Keep everything else exactly, comments and namespace declarations included.
  inverse: >-
    The URDF file {file} is in millimetres and grams. Divide by 1000 the xyz of every origin, the size of every box,
    the radius and length of every cylinder and sphere, and the value of every mass; divide the attributes of every
    inertia by 1000000000. Leave alone whatever is inside a gazebo element or a comment, or is not a plain number.
    Do the arithmetic exactly, with no rounding. Remove the instruction <?units mm-g?>, and save the result as
    {file}. Keep everything else exactly, comments and namespace declarations included.
  outputs: ['{file}']
  checks:
    - {parses_as: xml}
    - {contains: '<?units mm-g'}
  rules:
    - Every number that the instruction names has been converted, and none is rounded.
  measures:
    - what: values
      old_form: '\b(?:xyz|size|radius|length|value|i[xyz]{2}) *= *["''](?=[-+0. ]*[1-9])[-+\d.eE\s]+["'']'
      within: &measured '<(?:origin|box|cylinder|sphere|mass|inertia)\s[^<>]*>'
      # Comments and gazebo elements.
      skip: &foreign '<!--[\s\S]*?(?:-->|\Z)|<gazebo\b[^<>]*(?<!/)>[\s\S]*?(?:</gazebo>|\Z)'
    - {what: elements, new_form: *measured, per: *measured, skip: *foreign}
    - {records: all, words_only: true}

- name: to-yaml
  operations: [format knowledge]
  forward: >-
    Convert the URDF file {file} to {stem}.yaml. Under "robot", put the root's attributes, xmlns included. Under
    "links" and "joints", map each name to its content: an attribute is a key that starts with "@", a child is a key
    with a mapping (a list of them if it repeats), and text is "#text". Under "other", list the root's remaining
    children in the same way, each as a mapping from its element name. Quote every value, and keep every digit. Put
    the comments, and any doctype or processing instruction, as written, delimiters included, in a top-level list
    "asides".
  inverse: >-
    Convert {stem}.yaml to the URDF file {file}. "robot" holds the root's attributes. Each entry of "links" and
    "joints" is a link or joint of that name, and each item of "other" a further child of the root. Within them, a key
    that starts with "@" is an attribute, "#text" is text, and any other key is a child element, repeated if it holds
    a list. Each item of "asides" is a comment, doctype or processing instruction: write it as it stands before the
    root element. Keep every digit.
  outputs: ['{stem}.yaml']
  checks:
    - {pattern: '^"?links"?:'}
    - {parses_as: yaml}
  measures:
    - what: attributes
      new_form: '@[\w:.-]+["'']?[ \t]*:'
      per: '\s(?!name\b)[\w:]++ *= *["'']'
      skip: '<!--[\s\S]*?(?:-->|\Z)|<(?:\?|robot\b)[^<>]*>'
    - records: all

- name: kinematic-tree
  operations: [domain knowledge, sorting, referencing]
  forward: >-
    Rewrite the URDF file {file} as a nested kinematic tree, tree.xml, whose root is <tree> with the robot's
    attributes. Move each of the robot's joints inside its parent link, and its child link inside the joint, and
    drop the joint's parent and child elements. A joint for which that is impossible (a link is not defined, or is
    already placed) stays at the top level, unchanged. Keep everything else exactly, comments and namespace
    declarations included.
  inverse: >-
    Flatten tree.xml into the URDF file {file}, whose root is <robot> with the attributes of <tree>. Move every
    nested link, and every joint that is inside a link, to the top level. Give each such joint <parent link="..."/>
    for the link that held it and <child link="..."/> for the link that it held. Leave the joints of transmissions
    where they are. Keep everything else exactly, comments and namespace declarations included.
  outputs: [tree.xml]
  checks:
    - {parses_as: xml}
    - {pattern: <tree\b}
  measures:
    # One joint may hang from a link that is not defined, such as the world, and stay as it is.
    - what: joints
      new_form: '<joint\s[^<>]*(?<!/)>(?:(?!</?joint\b)[\s\S])*?<link\s'
      per: &joint '<child\s+link\b'
      skip: *foreign
      spare: 1
    - {what: parents and children, old_form: '<(?:parent|child)\s+link\b', skip: *foreign, spare: 2}
    - records: all

- name: mass-and-joint-tables
  operations: [split and merge, format knowledge]
  forward: >-
    Move the numbers of the URDF file {file} into two tables. masses.csv, with the header
    link,mass,xyz,rpy,ixx,ixy,ixz,iyy,iyz,izz, takes each link's inertial. joints.csv, with the header
    joint,type,parent,child,xyz,rpy,axis,more, takes each of the robot's own joints; more holds its other children as
    XML. Leave a cell empty for what is not given, and keep every digit. An inertial or joint that has attributes or
    children which the tables do not take also stays where it is, with only those and any name. Write all that
    remains, and every comment, as body.urdf.
  inverse: >-
    Rebuild the URDF file {file} from body.urdf. For each row of masses.csv, give that link an inertial with its mass
    value, origin (xyz, rpy) and inertia. For each row of joints.csv, add a joint with that name and type, its parent
    and child links, origin (xyz, rpy), axis xyz and the XML in more. If body.urdf already has that inertial or joint,
    add to it. Write nothing for an empty cell, and keep every digit. Keep everything else exactly, comments and
    namespace declarations included.
  outputs: [masses.csv, joints.csv, body.urdf]
  checks:
    - {file: masses.csv, pattern: '^"?link"?,"?mass"?,"?xyz"?'}
    - {file: joints.csv, pattern: '^"?joint"?,"?type"?,"?parent"?'}
    - {file: body.urdf, parses_as: robotics}
  measures:
    - {what: inertials and joints, file: body.urdf, old_form: '<(?:mass\s|child\s+link\b)', skip: *foreign}
    - what: inertials
      file: masses.csv
      new_form: '^(?!"?link"?, ?"?mass)(?:[^,\n]*,){9}'
      per: '<mass\s'
      skip: *foreign
    - what: joints
      file: joints.csv
      new_form: '^(?!"?joint"?, ?"?type)(?:[^,\n]*,){7}'
      per: *joint
      skip: *foreign
    - {what: links, file: body.urdf, records: link}
    - records: all

- name: split-by-concern
  operations: [split and merge, classification]
  forward: >-
    Split the URDF file {file} into three, each with the same robot root. looks.urdf takes the top-level materials
    and each link's visuals, and physics.urdf each link's inertial and collisions and all gazebo and transmission
    elements; in both, a link's parts stay in order inside a link of the same name. skeleton.urdf keeps everything
    else: the emptied links, the joints and all comments. Change no value.
  inverse: >-
    Merge skeleton.urdf, looks.urdf and physics.urdf into the URDF file {file}, under one robot root. Links of the
    same name become one link with all their children. Keep every other element, value and comment exactly.
  outputs: [skeleton.urdf, looks.urdf, physics.urdf]
  checks:
    - {parses_as: robotics}
  measures:
    - what: parts of links
      file: skeleton.urdf
      old_form: '<(?:visual|collision|inertial)\b'
      skip: *foreign
    - {what: visuals, file: looks.urdf, new_form: &look '<visual\b', per: *look, skip: *foreign}
    - {what: visuals, file: physics.urdf, old_form: *look, skip: *foreign}
    - what: physical parts
      file: physics.urdf
      new_form: &physics '<(?:inertial|collision|transmission)\b'
      per: *physics
      skip: *foreign
    - {what: physical parts, file: looks.urdf, old_form: *physics, skip: *foreign}
    - {what: joints, file: skeleton.urdf, new_form: *joint, per: *joint, skip: *foreign}
    - records: all
