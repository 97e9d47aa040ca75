# A file, assembly or culture name that is a path never leads outside its folder.

# rename FILE OLD NEW: changes a name inside a compiled file.
rename() { LC_ALL=C sed -i "s|$2|$3|g" "$1"; }
mkdir app
echo secret >data.txt
cp data.txt app/___data.txt
ferrule sn -k key.snk

ferrule al /link:app/___data.txt /keyfile:key.snk /out:app/File.dll
rename app/File.dll ___data ../data
ferrule sn -R app/File.dll key.snk
ferrule al /embed:data.txt /keyfile:key.snk /out:app/___Name.dll
rename app/___Name.dll ___Name ../Name
ferrule al /embed:data.txt /keyfile:key.snk /culture:zzzzzzzz /out:app/Culture.dll
rename app/Culture.dll zzzzzzzz /../../z
for assembly in app/{___Name,Culture}.dll; do ferrule sn -R $assembly key.snk; done
for assembly in app/{File,___Name,Culture}.dll; do
  expect_failure_mentioning 'not a path' ferrule gacutil /i $assembly
done
expect_failure_mentioning 'not a path' ferrule sn -Ra app/File.dll key.snk
expect_failure_mentioning 'not a path' ferrule bind app/File.dll
[[ -z $(find "$FERRULE_HOME" -name '*.dll' -o -name '*.txt') ]]

echo 'public class Lib {}' >Lib.cs
echo 'class App { static void Main() { new Lib(); } }' >app.cs
ferrule csc /t:library /out:___Lib.dll Lib.cs
ferrule csc /r:___Lib.dll /out:app/app.exe app.cs
write_config app/app.exe.config <<'EOF'
<dependentAssembly><assemblyIdentity name="___Lib"/><codeBase href="sub/../../___Lib.dll"/></dependentAssembly>
EOF
expect_failure_mentioning 'only a strong name' ferrule bind app/app.exe
mv ___Lib.dll Lib.dll
rename Lib.dll ___Lib ../Lib
rename app/app.exe ___Lib ../Lib
expect_failure_mentioning 'not a path' ferrule bind app/app.exe
