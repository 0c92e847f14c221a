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

- name: mass-and-joint-tables
  operations: [split and merge, format knowledge]
  forward: >-
    Move the numbers of the URDF file {file} into two tables. masses.csv, with the header
    link,mass,xyz,rpy,ixx,ixy,ixz,iyy,iyz,izz, takes each link's inertial. joints.csv, with the header
    joint,type,parent,child,xyz,rpy,axis,more, takes each of the robot's own joints; more holds its other children
    as XML. Leave a cell empty for what is not given, and keep every digit. An inertial or joint that holds anything
    else stays where it is. Write all that remains, comments included, as body.urdf.
  inverse: >-
    Rebuild the URDF file {file} from body.urdf. For each row of masses.csv, give that link an inertial with its
    mass value, origin (xyz, rpy) and inertia. For each row of joints.csv, add a joint with that name and type, its
    parent and child links, origin (xyz, rpy), axis xyz and the XML in more. Write nothing for an empty cell, and
    keep every digit. Keep everything else exactly, comments and namespace declarations included.
  outputs: [masses.csv, joints.csv, body.urdf]
  checks:
    - {file: masses.csv, pattern: '^"?link"?,"?mass"?,"?xyz"?'}
    - {file: joints.csv, pattern: '^"?joint"?,"?type"?,"?parent"?'}
    - {file: body.urdf, parses_as: robotics}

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
