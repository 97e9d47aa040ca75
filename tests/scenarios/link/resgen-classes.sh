# resgen /str writes a class with a typed property for each entry, in either language.

cat >Menu.resx <<'EOF'
<root>
  <data name="class"><value>soup</value></data>
  <data name="2nd &quot;dish&quot;" type="System.Int32, mscorlib"><value>41</value></data>
  <data name="photo" type="System.Resources.ResXFileRef, System.Windows.Forms"><value>photo.bin;System.IO.MemoryStream, mscorlib</value></data>
</root>
EOF
printf 7 >photo.bin
echo 'class App { static void Main() { System.Console.WriteLine(Inn.Menu.@class + (Inn.Menu._2nd__dish_ + 1) + (char)Inn.Menu.photo.ReadByte()); } }' >app.cs
for language in cs vb; do
  ferrule resgen Menu.resx /str:$language,Inn /publicClass
  ferrule compile /t:library /resource:Menu.resources,Inn.Menu.resources Menu.$language
  ferrule csc /r:Menu.dll app.cs
  expect_output_here_and_on_mono app.exe <<<soup427
done
expect_failure_mentioning 'app.cs.*not generated' ferrule resgen Menu.resx /str:cs,Inn,Menu,app.cs
