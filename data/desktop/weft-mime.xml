<?xml version="1.0" encoding="UTF-8"?>
<!-- Where another type has the same extension, the content decides, and that type wins when in doubt. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-otf2">
    <comment>OTF2 trace</comment>
    <glob pattern="*.otf2"/>
    <magic priority="60">
      <match type="byte" offset="0" value="3">
        <match type="string" offset="2" value="OTF2\0"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-open-trace-format">
    <comment>OTF trace</comment>
    <glob pattern="*.otf" weight="10"/>
    <magic priority="40">
      <match type="string" offset="0" value="1:1\n"/>
      <match type="string" offset="0" value="1:1\r\n"/>
      <match type="string" offset="0" value="1:1,"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-igv+xml">
    <comment>Compiler graphs in XML</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.igv.xml"/>
    <glob pattern="*.igv"/>
    <glob pattern="*.xml" weight="10"/>
    <magic priority="80">
      <match type="string" offset="0" value="&lt;graphDocument&gt;"/>
      <match type="string" offset="0" value="&lt;?xml">
        <match type="string" offset="20:64" value="&lt;graphDocument&gt;"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-bgv">
    <comment>Compiler graphs in binary</comment>
    <glob pattern="*.bgv"/>
    <magic priority="60">
      <match type="string" offset="0" value="BIGV"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-caliper">
    <comment>Caliper trace or profile</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cali"/>
    <magic priority="60">
      <match type="string" offset="0" value="__rec="/>
    </magic>
  </mime-type>
  <mime-type type="application/x-chrome-trace+json">
    <comment>Chrome trace</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.json" weight="10"/>
    <magic priority="80">
      <match type="string" offset="0" value="{">
        <match type="string" offset="1:8" value="&quot;traceEvents&quot;"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="text/x-paje">
    <comment>Pajé trace</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.paje"/>
    <magic priority="60">
      <match type="string" offset="0:512" value="%EventDef Paje"/>
    </magic>
  </mime-type>
  <mime-type type="text/x-pir">
    <comment>PIR compiler log</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*-pir-function.log" weight="60"/>
  </mime-type>
  <mime-type type="text/x-r-events">
    <comment>R event log</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.revents"/>
    <magic priority="60">
      <match type="string" offset="0" value="#r-events\t"/>
    </magic>
  </mime-type>
  <mime-type type="text/x-rprof">
    <comment>R profile</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rprof"/>
    <glob pattern="Rprof.out"/>
    <magic priority="60">
      <match type="string" offset="0" value="sample.interval="/>
      <match type="string" offset="0:48" value="profiling: sample.interval="/>
    </magic>
  </mime-type>
</mime-info>
