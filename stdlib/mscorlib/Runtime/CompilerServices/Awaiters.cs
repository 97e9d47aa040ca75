using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public interface INotifyCompletion
    {
        void OnCompleted(Action continuation);
    }

    public interface ICriticalNotifyCompletion : INotifyCompletion
    {
        void UnsafeOnCompleted(Action continuation);
    }

    public struct TaskAwaiter : ICriticalNotifyCompletion
    {
        internal Task Task;

        public bool IsCompleted => Task.IsCompleted;
        public void GetResult() => Task.Observe();
        public void OnCompleted(Action continuation) => Task.Resume(SynchronizationContext.Bind(continuation));
        public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation);
    }

    public struct ConfiguredTaskAwaitable
    {
        internal Task Task;
        internal bool KeepsContext;

        public ConfiguredTaskAwaiter GetAwaiter() =>
            new ConfiguredTaskAwaiter { Task = Task, KeepsContext = KeepsContext };

        public struct ConfiguredTaskAwaiter : ICriticalNotifyCompletion
        {
            internal Task Task;
            internal bool KeepsContext;

            public bool IsCompleted => Task.IsCompleted;
            public void GetResult() => Task.Observe();
            public void OnCompleted(Action continuation) =>
                Task.Resume(KeepsContext ? SynchronizationContext.Bind(continuation) : continuation);
            public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation);
        }
    }

    public struct TaskAwaiter<TResult> : ICriticalNotifyCompletion
    {
        internal Task<TResult> Task;

        public bool IsCompleted => Task.IsCompleted;
        public TResult GetResult() => Task.Observed();
        public void OnCompleted(Action continuation) => Task.Resume(SynchronizationContext.Bind(continuation));
        public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation);
    }

    public struct ConfiguredTaskAwaitable<TResult>
    {
        internal Task<TResult> Task;
        internal bool KeepsContext;

        public ConfiguredTaskAwaiter GetAwaiter() =>
            new ConfiguredTaskAwaiter { Task = Task, KeepsContext = KeepsContext };

        public struct ConfiguredTaskAwaiter : ICriticalNotifyCompletion
        {
            internal Task<TResult> Task;
            internal bool KeepsContext;

            public bool IsCompleted => Task.IsCompleted;
            public TResult GetResult() => Task.Observed();
            public void OnCompleted(Action continuation) =>
                Task.Resume(KeepsContext ? SynchronizationContext.Bind(continuation) : continuation);
            public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation);
        }
    }

    public struct YieldAwaitable
    {
        public YieldAwaiter GetAwaiter() => default(YieldAwaiter);

        public struct YieldAwaiter : ICriticalNotifyCompletion
        {
            public bool IsCompleted => false;
            public void GetResult() { }
            public void OnCompleted(Action continuation) => Task.Post(SynchronizationContext.Bind(continuation));
            public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation);
        }
    }
}
