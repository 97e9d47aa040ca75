# Processes that append to one file lose nothing, and a temporary file is its owner's alone.

cat >log.cs <<'EOF'
using System;
using System.IO;

class Log
{
    static void Main(string[] args)
    {
        if (args.Length == 0)
        {
            Console.WriteLine(Path.GetTempFileName());
            using (var file = new FileStream("patched", FileMode.Append))
            {
                file.Write(new byte[] { 65, 66, 67 }, 0, 3);
                file.Position = 1;
                file.WriteByte(45);
            }
            return;
        }
        using (var log = new StreamWriter(new FileStream("log", FileMode.Append, FileAccess.Write, FileShare.ReadWrite)))
            for (int n = 0; n < 2000; n++)
            {
                log.WriteLine(args[0] + n);
                log.Flush();
            }
    }
}
EOF
ferrule csc log.cs
for name in a b c; do ferrule run log.exe $name & done
wait
expect_output bash -c 'sort -u log | wc -l' <<<6000
expect_output stat -c %a "$(ferrule run log.exe)" <<<600
expect_output cat patched <<<A-C
