# What would be built and then never load or never be found is reported when it is built.

echo 'public class Part {}' >Part.cs
echo 'class App { static void Main() { new Part(); } }' >app.cs
ferrule sn -k key.snk

ferrule csc /t:module /platform:x64 Part.cs
expect_failure_mentioning '/platform:x64' ferrule al /merge Part.netmodule /out:Part.dll
expect_failure_mentioning 'CS8010' ferrule csc /addmodule:Part.netmodule app.cs
ferrule al /merge Part.netmodule /platform:x64 /out:Part.dll
ferrule csc /addmodule:Part.netmodule /platform:x64 app.cs

echo '[assembly: System.Reflection.AssemblyCulture("de")]' >culture.cs
expect_failure_mentioning CS7059 ferrule csc app.cs Part.cs culture.cs
echo '[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Tests")]' >friend.cs
expect_failure_mentioning CS1726 ferrule csc /t:library /keyfile:key.snk Part.cs friend.cs

echo 'Hello=Hallo' | tee Words.txt >Words.de.txt
ferrule resgen Words.txt
ferrule resgen Words.de.txt
expect_no_mention warning ferrule al /embed:Words.de.resources /culture:de /out:app.resources.dll
expect_mention 'PROGRAM.resources.dll' ferrule al /embed:Words.de.resources /culture:de /out:app.de.dll
expect_mention 'does not end in .de.resources' ferrule al /embed:Words.resources /culture:de /out:app.resources.dll

write_config policy.config </dev/null
expect_no_mention warning ferrule al /link:policy.config /keyfile:key.snk /out:policy.1.0.Part.dll
expect_mention 'only two numbers' ferrule al /link:policy.config /keyfile:key.snk /out:policy.1.0.0.0.Part.dll
expect_mention 'add /keyfile' ferrule al /link:policy.config /out:policy.1.0.Part.dll

cat >reader.cs <<'END'
using System.Globalization;
class App { static void Main(string[] args) {
    System.Console.WriteLine(new System.Resources.ResourceManager(args[0], typeof(App).Assembly).GetString("Hello", new CultureInfo("zh-CN")));
} }
END
ferrule csc /resource:Words.resources,App.Words.resources reader.cs
expect_failure_mentioning 'which has "App.Words.resources"' ferrule run reader.exe Words
mkdir zh-CHS
echo 'Hello=Ni hao' >old.txt
ferrule resgen old.txt App.Words.zh-CHS.resources
ferrule al /embed:App.Words.zh-CHS.resources /culture:zh-CHS /out:zh-CHS/reader.resources.dll
expect_output ferrule run reader.exe App.Words <<<'Ni hao'

echo '[assembly: System.Resources.NeutralResourcesLanguage("fr", System.Resources.UltimateResourceFallbackLocation.Satellite)]' >neutral.cs
ferrule csc /out:french.exe reader.cs neutral.cs
expect_failure_mentioning 'MissingSatelliteAssemblyException.*App.Words.fr.resources' ferrule run french.exe App.Words
