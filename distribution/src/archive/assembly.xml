<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>${bytedeco.platform}</id>
  <formats>
    <format>zip</format>
  </formats>
  <baseDirectory>retigraph-${project.version}</baseDirectory>

  <files>
    <file>
      <source>src/archive/bin/retigraph</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/archive/bin/retigraph.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>${project.build.directory}/retigraph.bash</source>
      <outputDirectory>completion</outputDirectory>
    </file>
    <file>
      <source>${project.build.directory}/notices/THIRD-PARTY.txt</source>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>*.md</include>
        <include>LICENSE*</include>
        <include>assets/**</include>
        <include>config/jvm.options</include>
        <include>docs/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../pipeline/python</directory>
      <outputDirectory>python</outputDirectory>
      <includes>
        <include>pyproject.toml</include>
        <include>src/retigraph/*.py</include>
        <include>src/retigraph/py.typed</include>
      </includes>
    </fileSet>
    <!-- Only under the spark profile does this folder hold the jar. -->
    <fileSet>
      <directory>${spark.folder}</directory>
      <outputDirectory>spark</outputDirectory>
      <includes>
        <include>retigraph-spark.jar</include>
      </includes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
    </dependencySet>
  </dependencySets>
</assembly>
