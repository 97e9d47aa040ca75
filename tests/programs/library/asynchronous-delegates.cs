using System;
using System.Runtime.Remoting.Messaging;
using System.Threading;
class Program {
    delegate string Work(int input, ref int total, out long square);
    static string Run(int input, ref int total, out long square) { total += 10 / input; square = input * input; return "pool " + Thread.CurrentThread.IsThreadPoolThread; }
    static void Main() {
        Work work = Run;
        int total = 1; long square;
        var called = new ManualResetEvent(false);
        IAsyncResult call = work.BeginInvoke(5, ref total, out square, done => called.Set(), "state");
        called.WaitOne();
        Console.WriteLine(total + " " + call.IsCompleted + " " + call.AsyncState + " " + (((AsyncResult)call).AsyncDelegate == (object)work));
        Console.WriteLine(work.EndInvoke(ref total, out square, call) + " " + total + " " + square);
        try { work.EndInvoke(ref total, out square, call); } catch (InvalidOperationException) { Console.WriteLine("only once"); }
        try { work.EndInvoke(ref total, out square, work.BeginInvoke(0, ref total, out square, null, null)); } catch (DivideByZeroException) { Console.WriteLine("rethrown"); }
    }
}
