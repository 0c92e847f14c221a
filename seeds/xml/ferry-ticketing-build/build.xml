<?xml version="1.0" encoding="UTF-8"?>
<?editor indent="2" wrap="120"?>
<!-- Kiosk software for the Skerry Sound ferries. Run "ant -p" for the targets that are meant for people. -->
<project name="skerry-kiosk" default="dist" basedir="." xmlns:ivy="antlib:org.apache.ivy.ant" xmlns:if="ant:if">
  <description>
    Builds the ticket kiosk for the three piers. The fare tables are compiled into the jar, so a change of
    fares needs a new release even when no code has changed.
  </description>

  <!-- local.properties is not checked in; it must come first, since the first definition wins -->
  <property file="local.properties"/>
  <property environment="env"/>
  <property name="version" value="4.10"/>
  <property name="fares.season" value="2025-summer"/>
  <property name="src.dir" location="src/main/java"/>
  <property name="test.dir" location="src/test/java"/>
  <property name="build.dir" location="out"/>
  <property name="dist.dir" location="${build.dir}/dist"/>
  <property name="printer.baud" value="19200"/>

  <path id="compile.path">
    <fileset dir="lib/compile" includes="*.jar" erroronmissingdir="false"/>
    <!-- the printer vendor publishes no repository -->
    <pathelement location="vendor/thermoslip-driver-2.3.1.jar"/>
  </path>
  <path id="test.path">
    <path refid="compile.path"/>
    <fileset dir="lib/test" includes="*.jar" excludes="*-sources.jar" erroronmissingdir="false"/>
    <pathelement location="${build.dir}/classes"/>
    <pathelement location="${build.dir}/test-classes"/>
  </path>

  <macrodef name="push">
    <attribute name="pier"/>
    <attribute name="port" default="22"/>
    <sequential>
      <echo level="info">Copying ${version} to @{pier}</echo>
      <exec executable="rsync" failonerror="true" timeout="900000">
        <arg line="-az --partial --bwlimit=350"/>
        <arg value="--rsh=ssh -p @{port}"/>
        <arg file="${dist.dir}/kiosk-${version}.tar.gz"/>
        <arg value="deploy@@@{pier}.piers.example.org:incoming/"/>
      </exec>
    </sequential>
  </macrodef>

  <target name="resolve" unless="offline">
    <ivy:retrieve pattern="lib/[conf]/[artifact]-[revision].[ext]" sync="true"/>
  </target>

  <target name="init">
    <tstamp>
      <format property="built.at" pattern="yyyy-MM-dd HH:mm" timezone="UTC"/>
    </tstamp>
    <mkdir dir="${build.dir}/classes"/>
    <mkdir dir="${dist.dir}"/>
    <fail message="No fare table for ${fares.season}. Ask the pier office for the signed-off sheet.">
      <condition>
        <not><available file="fares/${fares.season}.xml"/></not>
      </condition>
    </fail>
  </target>

  <target name="fares" depends="init">
    <xslt in="fares/${fares.season}.xml" out="${build.dir}/classes/fares.properties" style="fares/flatten.xsl">
      <param name="islanderDiscount" expression="0.35"/>
      <param name="roundToPence" expression="05"/>
    </xslt>
  </target>

  <target name="compile" depends="resolve,fares" description="Compile the kiosk">
    <!-- Stay on 11 until the north pier unit is replaced: its board has no newer runtime. -->
    <javac srcdir="${src.dir}" destdir="${build.dir}/classes" classpathref="compile.path" release="11"
           encoding="UTF-8" debug="true" includeantruntime="false">
      <compilerarg value="-Xlint:all,-serial"/>
      <exclude name="**/legacy/MagStripe*.java"/>
    </javac>
    <copy todir="${build.dir}/classes" encoding="UTF-8">
      <fileset dir="src/main/resources" includes="messages_en.properties,messages_gd.properties"/>
      <filterset>
        <filter token="FOOTER" value="Tapadh leibh – thank you &amp; safe crossing"/>
      </filterset>
    </copy>
  </target>

  <target name="test" depends="compile" description="Run the unit tests">
    <mkdir dir="${build.dir}/test-classes"/>
    <javac srcdir="${test.dir}" destdir="${build.dir}/test-classes" classpathref="test.path" includeantruntime="false"/>
    <junit fork="yes" forkmode="once" maxmemory="384m" failureproperty="tests.failed">
      <classpath refid="test.path"/>
      <!-- the last-sailing tests cross the October clock change -->
      <sysproperty key="user.timezone" value="Europe/London"/>
      <formatter type="brief" usefile="false"/>
      <batchtest>
        <fileset dir="${test.dir}" includes="**/*Test.java" excludes="**/CardReaderLiveTest.java"/>
      </batchtest>
    </junit>
    <fail if="tests.failed">Some tests failed, so nothing has been packaged for the piers.</fail>
  </target>

  <target name="dist" depends="test" description="Package a release">
    <jar destfile="${dist.dir}/kiosk.jar" basedir="${build.dir}/classes">
      <manifest>
        <attribute name="Main-Class" value="org.example.skerry.kiosk.Main"/>
        <attribute name="Implementation-Version" value="${version} (${built.at})"/>
      </manifest>
    </jar>
    <echo file="${dist.dir}/start.sh"><![CDATA[#!/bin/sh
cd "$$(dirname "$$0")" || exit 1
until [ -c /dev/ttyUSB0 ]; do
  sleep 2
done
exec java -Xmx192m -Dbaud=${printer.baud} -jar kiosk.jar >>kiosk.log 2>&1
]]></echo>
    <tar destfile="${dist.dir}/kiosk-${version}.tar.gz" compression="gzip">
      <tarfileset dir="${dist.dir}" includes="start.sh" filemode="0755"/>
      <tarfileset dir="${dist.dir}" includes="kiosk.jar"/>
      <tarfileset dir="lib/compile" prefix="lib"/>
    </tar>
  </target>

  <!-- Never between 06:30 and 08:15: that is the school run. -->
  <target name="deploy" depends="dist" description="Copy the release to the piers">
    <push pier="mainland"/>
    <push pier="south"/>
    <push pier="north" port="2207" if:set="north.link.up"/>
  </target>

  <target name="clean" description="Remove everything that was built">
    <delete dir="${build.dir}" quiet="true"/>
  </target>
</project>
