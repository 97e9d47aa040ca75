using System.Threading;

namespace System
{
    public enum ConsoleSpecialKey { ControlC, ControlBreak }

    public delegate void ConsoleCancelEventHandler(object sender, ConsoleCancelEventArgs e);

    [Serializable]
    public sealed class ConsoleCancelEventArgs : EventArgs
    {
        internal ConsoleCancelEventArgs() { }
        public bool Cancel { get; set; }
        public ConsoleSpecialKey SpecialKey => ConsoleSpecialKey.ControlC;
    }

    public static partial class Console
    {
        // What a shell reports for a process that Ctrl+C ends.
        private const int InterruptedStatus = 130;

        private static event ConsoleCancelEventHandler Interrupted;
        private static int listening;

        public static event ConsoleCancelEventHandler CancelKeyPress
        {
            add
            {
                Security.Demands.NativeCode();
                Interrupted += value;
                NativeSystem.CatchInterrupts();
                if (Interlocked.Exchange(ref listening, 1) == 0) new Thread(Listen) { IsBackground = true }.Start();
            }
            remove => Interrupted -= value;
        }

        private static void Listen()
        {
            while (NativeSystem.AwaitInterrupt())
            {
                var press = new ConsoleCancelEventArgs();
                Interrupted?.Invoke(null, press);
                if (!press.Cancel) NativeSystem.Terminate(InterruptedStatus);
            }
        }
    }
}
