# resgen reads files as people save them, and the values of a .resx mean the same as they do to Mono.

printf 'Dish=Cr\xc3\xa8me\nCup=\\u2615\n' >clean.txt
ferrule resgen clean.txt
sed 's/$/\r/' clean.txt | iconv -f UTF-8 -t UTF-16 >'wide é.RESTEXT'
ferrule resgen 'wide é.restext' wide.resources
cmp clean.resources wide.resources
tr '\n' '\r' <clean.txt >mac.txt
ferrule resgen mac.txt
cmp clean.resources mac.resources
printf 'A=1\nDish=Cr\xe8me\n' >latin.txt
expect_failure_mentioning 'latin.txt\(2\).*UTF-8' ferrule resgen latin.txt

mkdir data
printf 'from a file' >data/Text.txt
cat >data/all.resx <<'EOF'
<root>
  <data name="a" type="System.Decimal, mscorlib"><value>-12.50</value></data>
  <data name="b" type="System.DateTime, mscorlib"><value>02/29/2024 13:14:15</value></data>
  <data name="c" type="System.TimeSpan, mscorlib"><value>1.02:03:04</value></data>
  <data name="d" type="System.Int16, mscorlib"><value>-2</value></data>
  <data name="e" type="System.Resources.ResXFileRef, System.Windows.Forms"><value>..\data\text.txt;System.String, mscorlib;utf-8</value></data>
  <data name="f" type="System.Byte[], mscorlib"><value>AQID</value></data>
</root>
EOF
cat >show.cs <<'EOF'
using System;
class Show {
    static void Main() {
        var set = new System.Resources.ResourceSet("data/all.resources");
        Console.WriteLine("{0} {1:s} {2} {3}", set.GetObject("a"), set.GetObject("b"), set.GetObject("c"), set.GetObject("d"));
        Console.WriteLine(set.GetString("e") + " " + ((byte[])set.GetObject("f"))[2]);
    }
}
EOF
ferrule resgen data/all.resx
peer csc show.cs
expect_output_here_and_on_mono show.exe <<'EOF'
-12.50 2024-02-29T13:14:15 1.02:03:04 -2
from a file 3
EOF

expect_failure_mentioning "'a' is not a string" ferrule resgen data/all.resx all.txt
sed -i 's/System.Int16/System.Drawing.Point/' data/all.resx
expect_failure_mentioning 'all.resx\(5\).*System.Drawing.Point' ferrule resgen data/all.resx
