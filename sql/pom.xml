<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.downstage</groupId>
    <artifactId>downstage</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>downstage-sql</artifactId>
  <description>The SQL tree, its writer and the dialects.</description>

  <dependencies>
    <dependency>
      <groupId>dev.downstage</groupId>
      <artifactId>downstage-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
