# Output is never lost in silence, and streams that were left non-blocking are waited for.

cat >app.cs <<'EOF'
using System;
class App {
    static void Main(string[] args) {
        int lines = int.Parse(Console.ReadLine());
        for (int i = 0; i < lines; i++) Console.WriteLine(new string('x', 999));
        if (args.Length > 0) Environment.Exit(0);
    }
}
EOF
ferrule csc app.cs
to_full_disk() { ferrule app.exe "$@" <<<100 >/dev/full; }
expect_failure_mentioning 'standard output.*No space' to_full_disk
expect_failure_mentioning 'standard output.*No space' to_full_disk exit

without_reader() { ferrule app.exe <<<1000 | true; }
expect_status 0 without_reader

unblocked='import os, sys; os.set_blocking(0, False); os.set_blocking(1, False); os.execv(sys.argv[1], sys.argv[1:])'
slowly() { { sleep 1; echo 1000; } | python3 -c "$unblocked" "$FERRULE" app.exe | { sleep 2; wc -c; }; }
expect_output slowly <<<1000000
