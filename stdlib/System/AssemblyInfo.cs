using System.Reflection;
using System.Runtime.CompilerServices;

[assembly: AssemblyVersion("4.0.0.0")]
[assembly: InternalsVisibleTo("System.Core, PublicKey=00000000000000000400000000000000")]
