# `ferrule bind` shows the policy, the places tried and the reason for each refusal; a bad config is an error with its line.

echo 'public class Deep {}' >Deep.cs
echo 'public class Lib : Deep {}' >Lib.cs
echo 'class App { static void Main() { new Lib(); } }' >app.cs
ferrule sn -k key.snk
build_version 1.0.0.0 Deep.dll Deep.cs /keyfile:key.snk
build_version 1.0.0.0 Lib.dll Lib.cs /r:Deep.dll
ferrule csc /r:Lib.dll,Deep.dll app.cs
token=$(token_from ferrule sn -T Deep.dll)
expect_mention 'Deep.dll' ferrule bind app.exe
mv Lib.dll LIB.DLL
expect_mention '"ok": true' ferrule bind --json app.exe

redirect() {
  write_config app.exe.config <<EOF
<dependentAssembly>
  <assemblyIdentity name="deep" publicKeyToken="${token^^}"/>
  $1
</dependentAssembly>
EOF
}
redirect '<bindingRedirect oldVersion="1.0.0.0" newVersion="2.0.0.0"/>'
iconv -f UTF-8 -t UTF-16 app.exe.config >App.exe.Config
rm app.exe.config
expect_failure_mentioning 'redirects version 1.0.0.0 to 2.0.0.0' ferrule bind app.exe
mentions 'FileLoadException.*version does not match'
rm Deep.dll
expect_failure_mentioning 'tried .*Deep/Deep.exe' ferrule bind app.exe
expect_failure_mentioning '"exception": "System.IO.FileNotFoundException"' ferrule bind --json app.exe
expect_failure_mentioning 'tried .*Deep/Deep.exe' ferrule run app.exe
rm App.exe.Config

for mistake in '<bindingredirect/>' '<bindingRedirect oldVersion="1.x" newVersion="2"/>' '<codeBase/>' '<a b=c/>'; do
  redirect "$mistake"
  expect_failure_mentioning 'app.exe.config\(7,' ferrule bind app.exe
done
expect_failure_mentioning 'app.exe.config\(7,' ferrule run app.exe

# What keeps the program from starting counts too.
build_version 1.0.0.0 Deep.dll Deep.cs /keyfile:key.snk
echo '<configuration><startup><supportedRuntime version="v2.0"/></startup></configuration>' >app.exe.config
expect_failure_mentioning 'runtime v2.0' ferrule bind app.exe

for stray in '<runtime><bindingRedirect/></runtime>' '<runtime><assemblybinding/></runtime>' '<dependentAssembly/>' \
  '<Runtime><assemblyBinding/></Runtime>'; do
  echo "<configuration>$stray</configuration>" >app.exe.config
  expect_failure_mentioning 'app.exe.config\(1,' ferrule bind app.exe
done

# A name is qualified once, even if that makes it partial again.
write_config app.exe.config <<<"<qualifyAssembly fullName='Deep' partialName='Deep, Version=1.0.0.0, Culture=neutral, PublicKeyToken=$token'/>"
expect_mention 'Everything binds' ferrule bind app.exe

echo '<policy><grant url="https://*.example.org/"/></policy>' >"$FERRULE_HOME/security.config"
expect_failure_mentioning 'security.config\(1,.*only at its end' ferrule bind app.exe
