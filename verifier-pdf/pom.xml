<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.scrutineer</groupId>
    <artifactId>scrutineer</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>verifier-pdf</artifactId>
  <name>Scrutineer PDF reports</name>

  <dependencies>
    <dependency>
      <groupId>org.scrutineer</groupId>
      <artifactId>verifier-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.pdfbox</groupId>
      <artifactId>pdfbox</artifactId>
      <version>3.0.8</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Three DejaVu fonts and their licence go into this jar. Nothing else of that artifact is used. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>net.sf.jasperreports</groupId>
                  <artifactId>jasperreports-fonts</artifactId>
                  <version>7.1.1</version>
                  <includes>**/DejaVuSans.ttf,**/DejaVuSans-Bold.ttf,**/DejaVuSansMono.ttf,**/dejavu/LICENSE</includes>
                  <fileMappers>
                    <org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.outputDirectory}/org/scrutineer/pdf/dejavu</outputDirectory>
              <overWriteReleases>true</overWriteReleases>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
