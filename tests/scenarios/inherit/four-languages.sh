# A class chain IL > C# > Visual Basic > Tack > C# runs on Ferrule, Mono and .NET, in two assemblies or in five.

cp -r "$(dirname "$0")/../../../examples/four-languages" example
everywhere() {
  expect_output_here_and_on_mono "$1" <example/expected.txt
  expect_output peer coreclr "$1" <example/expected.txt
  ferrule peverify "$1"
}
ferrule build example
everywhere example/bin/Chain.exe

sed '/^class Leaf/,$d' example/Chain.cs >Trunk.cs
sed -n '/^class Leaf/,$p' example/Chain.cs >Leaf.cs
ferrule ilasm /dll /output:Root.dll example/Root.il
ferrule csc /t:library /r:Root.dll Trunk.cs
ferrule vbc /t:library /r:Root.dll,Trunk.dll example/Branch.vb
ferrule compile /t:library /r:Root.dll,Trunk.dll,Branch.dll example/Twig.tack
ferrule csc /r:Root.dll,Trunk.dll,Branch.dll,Twig.dll Leaf.cs
everywhere Leaf.exe
peer csc /r:Root.dll,Trunk.dll,Branch.dll,Twig.dll Leaf.cs
everywhere Leaf.exe
