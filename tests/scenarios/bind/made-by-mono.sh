# Multi-file assemblies and publisher policy from Mono's al and mcs pass our checks.

echo 'public class Part { public static string Name() { return typeof(Part).Assembly.GetName().Version.ToString(); } }' >Part.cs
echo '[assembly: System.Reflection.AssemblyVersion("1.0.5.0")] public class Whole {}' >Whole.cs
echo 'class App { static void Main() { System.Console.WriteLine(Part.Name()); } }' >app.cs
ferrule sn -k key.snk
peer mcs -t:module Part.cs
ferrule al Part.netmodule /version:1.0 /keyfile:key.snk /out:Lib.dll
ferrule csc /r:Lib.dll app.cs
peer al Part.netmodule /keyfile:key.snk /out:Other.dll
ferrule gacutil /i Other.dll

peer mcs -t:library -addmodule:Part.netmodule -linkresource:app.cs -keyfile:key.snk -out:Lib.dll Whole.cs
write_config policy.config <<EOF
<dependentAssembly>
  <assemblyIdentity name="Lib" publicKeyToken="$(token_from ferrule sn -T Lib.dll)"/>
  <bindingRedirect oldVersion="1.0.0.0" newVersion="1.0.5.0"/>
</dependentAssembly>
EOF
peer al /link:policy.config /keyfile:key.snk /out:policy.1.0.Lib.dll
ferrule gacutil /i Lib.dll policy.1.0.Lib.dll
rm Lib.dll Part.netmodule policy.*
expect_output ferrule run app.exe <<<1.0.5.0
