<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.downstage</groupId>
    <artifactId>downstage</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>downstage-benchmark</artifactId>
  <description>Times Downstage beside its peers. Not shipped.</description>

  <dependencies>
    <dependency>
      <groupId>dev.downstage</groupId>
      <artifactId>downstage-conformance</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>io.zonky.test</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.2.0</version>
      <exclusions>
        <exclusion>
          <groupId>org.apache.logging.log4j</groupId>
          <artifactId>log4j-slf4j2-impl</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
