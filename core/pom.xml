<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.downstage</groupId>
    <artifactId>downstage</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>downstage-core</artifactId>
  <description>Types, expressions, functions, the algebra, flow files and stages.</description>

  <dependencies>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <version>3.2</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
      <version>1.15.0</version>
    </dependency>
  </dependencies>
</project>
