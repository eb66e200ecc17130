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

  <artifactId>perf</artifactId>
  <description>Benchmarks: Tablero beside the floor and the tutorial</description>

  <properties>
    <main.class>io.tablero.perf.BenchCommand</main.class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tablero</groupId>
      <artifactId>launcher</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tablero</groupId>
      <artifactId>contracts</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tablero</groupId>
      <artifactId>storage</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.azure</groupId>
      <artifactId>azure-data-tables</artifactId>
    </dependency>
    <dependency>
      <groupId>io.gatling.highcharts</groupId>
      <artifactId>gatling-charts-highcharts</artifactId>
      <version>3.15.1</version>
      <exclusions>
        <exclusion>
          <groupId>io.gatling</groupId>
          <artifactId>gatling-recorder</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <!-- Gatling's log writer reads the bytes inside a String. -->
              <Add-Opens>java.base/java.lang</Add-Opens>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- As perf.jar sets itself up; see BenchCommand. -->
          <argLine>${argLine} --add-opens=java.base/java.lang=ALL-UNNAMED -Djdk.net.hosts.file=/dev/null</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- So that a full build makes this module while the last service's tests leave a core free. -->
    <profile>
      <id>after-services</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>io.tablero</groupId>
          <artifactId>notifications-service</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
