<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.downstage</groupId>
    <artifactId>downstage</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>downstage-planner</artifactId>
  <description>Placement, steps and the compile log.</description>

  <dependencies>
    <dependency>
      <groupId>dev.downstage</groupId>
      <artifactId>downstage-sql</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
