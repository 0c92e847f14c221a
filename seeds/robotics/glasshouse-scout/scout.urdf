<?xml version="1.0"?>
<!-- Glasshouse scout, chassis rev C. Metres, kilograms, radians. x points down the row. -->
<robot name="glasshouse_scout">
  <material name="powder_green"><color rgba="0.18 0.42 0.25 1"/></material>
  <material name="rubber"><color rgba="0.08 0.08 0.08 1"/></material>

  <link name="base_footprint"/>
  <joint name="footprint_to_base" type="fixed">
    <parent link="base_footprint"/>
    <child link="base_link"/>
    <origin xyz="0 0 0.127"/>
  </joint>

  <link name="base_link">
    <!-- weighed with the 24 V pack in; the pack pulls the centre of mass back -->
    <inertial>
      <origin xyz="-0.062 0.004 0.031"/>
      <mass value="18.35"/>
      <inertia ixx="0.2371" ixy="0.0012" ixz="-0.0148" iyy="0.6274" iyz="0" izz="0.7859"/>
    </inertial>
    <visual>
      <geometry><mesh filename="package://scout_description/meshes/chassis_revC.stl" scale="0.001 0.001 0.001"/></geometry>
      <material name="powder_green"/>
    </visual>
    <collision>
      <origin xyz="-0.08 0 0.04"/>
      <geometry><box size="0.62 0.36 0.16"/></geometry>
    </collision>
  </link>

  <link name="left_wheel">
    <inertial>
      <mass value="1.42"/>
      <inertia ixx="0.00615" ixy="0" ixz="0" iyy="0.01145" iyz="0" izz="0.00615"/>
    </inertial>
    <visual>
      <origin rpy="1.570796 0 0"/>
      <geometry><cylinder radius="0.127" length="0.06"/></geometry>
      <material name="rubber"/>
    </visual>
    <collision>
      <origin rpy="1.570796 0 0"/>
      <geometry><cylinder radius="0.127" length="0.052"/></geometry>
    </collision>
  </link>
  <joint name="left_axle" type="continuous">
    <parent link="base_link"/>
    <child link="left_wheel"/>
    <origin xyz="0.09 0.2135 0"/>
    <axis xyz="0 1 0"/>
    <dynamics damping="0.12" friction="0.4"/>
  </joint>

  <!-- heavier than the left: this side carries the parking brake -->
  <link name="right_wheel">
    <inertial>
      <mass value="1.67"/>
      <inertia ixx="0.00668" ixy="0" ixz="0" iyy="0.01219" iyz="0" izz="0.00668"/>
    </inertial>
    <visual>
      <origin rpy="-1.570796 0 0"/>
      <geometry><cylinder radius="0.127" length="0.06"/></geometry>
      <material name="rubber"/>
    </visual>
    <collision>
      <origin rpy="-1.570796 0 0"/>
      <geometry><cylinder radius="0.127" length="0.052"/></geometry>
    </collision>
  </link>
  <joint name="right_axle" type="continuous">
    <parent link="base_link"/>
    <child link="right_wheel"/>
    <origin xyz="0.09 -0.2135 0"/>
    <axis xyz="0 1 0"/>
    <dynamics damping="0.12" friction="0.55"/>
  </joint>

  <!-- A frictionless ball stands in for the castor; the real swivel made the solver jitter. -->
  <link name="castor">
    <collision><geometry><sphere radius="0.05"/></geometry></collision>
  </link>
  <joint name="castor_mount" type="fixed">
    <parent link="base_link"/>
    <child link="castor"/>
    <origin xyz="-0.315 0 -0.077"/>
  </joint>

  <link name="mast_carriage">
    <inertial>
      <origin xyz="0.011 0 0.045"/>
      <mass value="0.86"/>
      <inertia ixx="1.9e-3" ixy="0" ixz="2.4e-5" iyy="2.1e-3" iyz="0" izz="8.7e-4"/>
    </inertial>
    <visual>
      <geometry><box size="0.085 0.07 0.14"/></geometry>
      <material name="anodised"><color rgba="0.75 0.76 0.8 1"/></material>
    </visual>
  </link>
  <joint name="mast_lift" type="prismatic">
    <parent link="base_link"/>
    <child link="mast_carriage"/>
    <origin xyz="0.035 0 0.29"/>
    <axis xyz="0 0 1"/>
    <!-- the rail allows 1.6, but the heating pipes in bay 4 do not -->
    <limit lower="0" upper="1.38" effort="95" velocity="0.15"/>
    <safety_controller soft_lower_limit="0.015" soft_upper_limit="1.35" k_position="20" k_velocity="400"/>
  </joint>

  <link name="camera">
    <inertial>
      <mass value="0.214"/>
      <inertia ixx="2.6e-4" ixy="0" ixz="0" iyy="7.1e-5" iyz="0" izz="2.8e-4"/>
    </inertial>
  </link>
  <joint name="camera_pan" type="revolute">
    <parent link="mast_carriage"/>
    <child link="camera"/>
    <origin xyz="0.058 0 0.092" rpy="0 0.1745 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.92" upper="2.05" effort="1.4" velocity="2.6"/>
  </joint>

  <transmission name="mast_screw">
    <type>transmission_interface/SimpleTransmission</type>
    <joint name="mast_lift"><hardwareInterface>hardware_interface/PositionJointInterface</hardwareInterface></joint>
    <actuator name="mast_stepper"><mechanicalReduction>785.4</mechanicalReduction></actuator>
  </transmission>

  <gazebo reference="castor"><mu1>0.0</mu1><mu2>0.0</mu2></gazebo>
  <gazebo reference="camera">
    <sensor name="leaf_camera" type="camera">
      <update_rate>7.5</update_rate>
      <camera>
        <horizontal_fov>1.204</horizontal_fov>
        <image><width>1280</width><height>960</height></image>
        <clip><near>0.08</near><far>6</far></clip>
      </camera>
    </sensor>
  </gazebo>
  <gazebo>
    <plugin name="drive" filename="libgazebo_ros_diff_drive.so">
      <leftJoint>left_axle</leftJoint>
      <rightJoint>right_axle</rightJoint>
      <wheelSeparation>0.427</wheelSeparation>
      <wheelDiameter>0.254</wheelDiameter>
      <commandTopic>scout/cmd_vel</commandTopic>
      <robotBaseFrame>base_footprint</robotBaseFrame>
    </plugin>
  </gazebo>
</robot>
