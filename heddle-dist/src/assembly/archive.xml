<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>zip</format>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>../scripts/with-vulkan</source>
      <outputDirectory>scripts</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/bin/heddle</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/bin/heddle.bat</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0644</fileMode>
      <lineEnding>crlf</lineEnding>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>benchmarks/README.md</include>
        <include>docs/**</include>
        <include>heddle-kernels/src/main/resources/dev/heddle/include/**</include>
        <include>heddle-pipeline/src/main/resources/**/pipeline.schema.json</include>
        <include>examples/**</include>
        <include>scripts/environment.sh</include>
        <include>scripts/jvm.sh</include>
        <include>scripts/packages.sh</include>
        <include>scripts/vulkan.sh</include>
        <include>scripts/training/**</include>
      </includes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
      <useProjectArtifact>false</useProjectArtifact>
    </dependencySet>
  </dependencySets>
</assembly>
