#!/bin/sh
# Two versions of a library share a GAC. A program gets the one that it was built with, until it is redirected.
set -eu
sources=$(realpath "$(dirname "$0")")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
export FERRULE_HOME="$scratch/home"

mkdir old new
ferrule sn -q -k key.snk
ferrule csc /t:library /keyfile:key.snk /out:old/Clock.dll "$sources/Clock.cs"
ferrule csc /t:library /keyfile:key.snk /out:new/Clock.dll /define:NEW "$sources/Clock.cs"
ferrule gacutil /silent /i old/Clock.dll new/Clock.dll
ferrule csc /r:old/Clock.dll "$sources/Alarm.cs"
ferrule run Alarm.exe

token=$(ferrule sn -T old/Clock.dll | sed 's/.* //')
cat >Alarm.exe.config <<EOF
<configuration>
  <runtime>
    <assemblyBinding xmlns="urn:schemas-microsoft-com:asm.v1">
      <dependentAssembly>
        <assemblyIdentity name="Clock" publicKeyToken="$token"/>
        <bindingRedirect oldVersion="1.0.0.0" newVersion="2.0.0.0"/>
      </dependentAssembly>
    </assemblyBinding>
  </runtime>
</configuration>
EOF
echo 'With a redirect:'
ferrule run Alarm.exe
