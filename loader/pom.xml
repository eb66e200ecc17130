<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tablero</groupId>
    <artifactId>tablero</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>loader</artifactId>
  <description>The CSV generator, and the import and export client</description>

  <properties>
    <!-- One test generates a million rows, which repays the optimising compiler. -->
    <argLine>-XX:+UseSerialGC -Xmx768m -Dsun.net.httpserver.nodelay=true</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>${picocli.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.opencsv</groupId>
      <artifactId>opencsv</artifactId>
      <version>${opencsv.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
