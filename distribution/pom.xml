<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.retigraph</groupId>
    <artifactId>retigraph</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>retigraph-distribution</artifactId>
  <name>Retigraph distribution</name>
  <description>The archive for the host platform.</description>

  <properties>
    <spark.folder>${project.build.directory}</spark.folder>
    <!-- This module is no library. -->
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.retigraph</groupId>
      <artifactId>retigraph-pipeline</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>org.retigraph.distribution.Completion</mainClass>
              <arguments>
                <argument>${project.build.directory}/retigraph.bash</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <version>2.4.0</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>add-third-party</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/notices</outputDirectory>
              <fileTemplate>${project.basedir}/src/archive/notices.ftl</fileTemplate>
              <excludedGroups>org\.retigraph</excludedGroups>
              <excludedScopes>test,provided</excludedScopes>
              <failOnMissing>true</failOnMissing>
              <sortArtifactByName>true</sortArtifactByName>
              <force>true</force>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/archive/assembly.xml</descriptor>
              </descriptors>
              <finalName>retigraph-${project.version}</finalName>
              <recompressZippedFiles>false</recompressZippedFiles>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>spark</id>
      <properties>
        <spark.folder>${project.basedir}/../pipeline/spark/target</spark.folder>
      </properties>
      <dependencies>
        <!-- Has the jar built first, and keeps it out of lib/. -->
        <dependency>
          <groupId>org.retigraph</groupId>
          <artifactId>retigraph-spark</artifactId>
          <version>${project.version}</version>
          <scope>provided</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
