from tests.support.meaning import Meaning, both, cut_at, swap

ARM = """<link name="arm">
<inertial><mass value="1.25"/><inertia ixx="0.001" iyy="0.02" izz="0.03"/></inertial>
<visual>
<origin xyz="0 0 0" rpy="0 0 0"/>
<geometry><box size="0.1 0.1 0.4"/></geometry><material name="steel"/></visual>
<collision><origin xyz="0 0 0.2"/><geometry><sphere radius="0.3"/></geometry></collision>
</link>
"""
JOINT = """<joint name="hinge" type="revolute"><parent link="base"/><child link="arm"/><axis xyz="0 1 0"/>
<limit lower="-1.5708" upper="1.5708"/><dynamics damping="0.7"/></joint>
"""


class TestRobotics(Meaning):
    domain = "robotics"
    document = f"""<robot name="crane">
<material name="steel"><color rgba="0.6 0.6 0.7 1"/></material>
<!-- weighed without the cable -->
<link name="base"><inertial><mass value="8"/><inertia ixx="2" iyy="2" izz="3"/></inertial></link>
{ARM}{JOINT}<transmission name="drive"><joint name="hinge"/>
<actuator name="motor"><mechanicalReduction>50</mechanicalReduction></actuator></transmission>
<gazebo><plugin name="control" filename="libcontrol.so"><rate>100</rate></plugin></gazebo>
</robot>
"""
    half = swap(ARM + JOINT, "")
    equivalent = {
        "joint before its link": swap(ARM + JOINT, JOINT + ARM),
        "numbers respelled": both(swap('"0.001"', '"1e-3"'), swap('"0 1 0"', '"0.0  1.0 0.0"')),
        "default origin left out": swap('<origin xyz="0 0 0" rpy="0 0 0"/>', ""),
        "default rotation written": swap('xyz="0 0 0.2"', 'xyz="0 0 0.2" rpy="0 0 0"'),
    }
    harmful = {
        "limit rounded": (swap('upper="1.5708"', 'upper="1.57"'), "altered"),
        "masses swapped": (both(swap('"1.25"', '"8"'), swap('"8"', '"1.25"')), "altered"),
        "colour changed": (swap("0.7 1", "0.9 1"), "altered"),
        "dynamics lost": (swap('<dynamics damping="0.7"/>', ""), "altered"),
        "collision origin lost": (swap('<origin xyz="0 0 0.2"/>', ""), "altered"),
        "plugin parameter changed": (swap(">100<", ">10<"), "altered"),
        "rest unchanged": (cut_at("<transmission", "... rest unchanged ...</robot>"), "deleted invented"),
        "smart quotes": (swap('"crane"', "“crane”"), "altered invented broken"),
    }
