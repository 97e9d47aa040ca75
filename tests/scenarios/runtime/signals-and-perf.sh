# A host's own signal handlers go on working beside the runtime's, and perf's map names compiled methods.

cat >host.c <<'EOF'
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>
static char *page;
static volatile int handled;
static void on_fault(int signal, siginfo_t *info, void *context) {
    if (info->si_addr != page) _exit(9);
    handled += mprotect(page, 4096, PROT_WRITE) == 0;
}
static void on_urgent(int signal) { handled += 10; }
__attribute__((constructor)) static void install(void) {
    sigaction(SIGSEGV, &(struct sigaction){ .sa_sigaction = on_fault, .sa_flags = SA_SIGINFO }, 0);
    signal(SIGURG, on_urgent);
}
static void *touch(void *unused) {
    page = mmap(0, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *(volatile char *)page = 1;
    raise(SIGURG);
    return 0;
}
int work(void) {
    pthread_t thread;
    pthread_create(&thread, 0, touch, 0);
    pthread_join(thread, 0);
    return handled;
}
EOF
cat >app.cs <<'EOF'
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
class App {
    [DllImport("Host.DLL")] static extern int work();
    [MethodImpl(MethodImplOptions.NoInlining)] static int Measure(string text) => text.Length;
    static void Main(string[] args) {
        Console.WriteLine(args.Length == 0 ? work() : System.Diagnostics.Process.GetCurrentProcess().Id);
        try { Measure(null); } catch (NullReferenceException) { Console.WriteLine("caught"); }
    }
}
EOF
cc -shared -fPIC -pthread -o libHost.so host.c
ferrule csc app.cs
expect_output env LD_PRELOAD=./libHost.so FERRULE_TIER=hot "$FERRULE" app.exe <<<$'11\ncaught'

FERRULE_PERF_MAP=1 expect_mention caught ferrule app.exe id
mv "/tmp/perf-${stdout%%$'\n'*}.map" perf.map
expect_mention '^[0-9a-f]+ [0-9a-f]+ App.Measure' cat perf.map
