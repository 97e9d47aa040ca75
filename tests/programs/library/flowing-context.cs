// not on Mono: nothing flows to its timers.
using System;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

// What an async method compiles to: the first part, an await, and the second part.
struct Method : IAsyncStateMachine
{
    AsyncTaskMethodBuilder builder;
    Action first, second;
    Task awaited;
    bool resumed;

    public static Task Call(Action first, Task awaited, Action second)
    {
        var method = new Method { builder = AsyncTaskMethodBuilder.Create(), first = first, awaited = awaited, second = second };
        method.builder.Start(ref method);
        return method.builder.Task;
    }

    public void SetStateMachine(IAsyncStateMachine machine) => builder.SetStateMachine(machine);

    public void MoveNext()
    {
        if (resumed)
        {
            second();
            builder.SetResult();
            return;
        }
        first();
        resumed = true;
        TaskAwaiter awaiter = awaited.GetAwaiter();
        builder.AwaitUnsafeOnCompleted(ref awaiter, ref this);
    }
}

static class Program
{
    static readonly AsyncLocal<string> user = new AsyncLocal<string>();

    static string User => user.Value ?? "nobody";

    static string OnTimer(Func<string> read)
    {
        var seen = new TaskCompletionSource<string>();
        using (new Timer(state => seen.SetResult(read()), null, 1, Timeout.Infinite)) return seen.Task.Result;
    }

    static void Main()
    {
        // Work that began before any value was set sees none, and what it sets stays its own.
        var signal = new TaskCompletionSource<bool>();
        Task early = Method.Call(() => { }, signal.Task, () => { Console.WriteLine(User); user.Value = "early"; });
        Task<string> following = signal.Task.ContinueWith(done => User, TaskContinuationOptions.ExecuteSynchronously);
        user.Value = "ann";
        signal.SetResult(true);
        early.Wait();
        Console.WriteLine(following.Result + " " + User);

        Console.WriteLine(OnTimer(() => User));
        user.Value = "bob";
        Console.WriteLine(OnTimer(() => User));

        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        CultureInfo.CurrentUICulture = new CultureInfo("fr-FR");
        Func<string> cultures = () => 1.5 + " " + CultureInfo.CurrentUICulture.Name;
        var pooled = new TaskCompletionSource<string>();
        ThreadPool.QueueUserWorkItem(state => pooled.SetResult(cultures()));
        Console.WriteLine(pooled.Task.Result + " " + Task.Run(cultures).Result + " " + OnTimer(cultures));
        Method.Call(() => { }, Task.Delay(20), () => Console.WriteLine(cultures())).Wait();

        // A culture that one task chooses is not left to the next.
        for (int i = 0; i < 8; i++) Task.Run(() => CultureInfo.CurrentCulture = new CultureInfo("en-US")).Wait();
        Console.WriteLine(Task.Run(cultures).Result);
    }
}
