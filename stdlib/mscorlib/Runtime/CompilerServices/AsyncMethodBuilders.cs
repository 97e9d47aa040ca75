using System.Runtime.ExceptionServices;
using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public interface IAsyncStateMachine
    {
        void MoveNext();
        void SetStateMachine(IAsyncStateMachine stateMachine);
    }

    public struct AsyncTaskMethodBuilder<TResult>
    {
        private Task<TResult> task;

        // Holds the state machine's copy on the heap, once the method has had to wait.
        private Resumer resumer;

        public static AsyncTaskMethodBuilder<TResult> Create() =>
            new AsyncTaskMethodBuilder<TResult> { task = new Task<TResult>() };
        public Task<TResult> Task => task ?? (task = new Task<TResult>());
        public void Start<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine
        {
            // What the method sets does not flow back to its caller.
            AsyncFlow flow = AsyncFlow.Current;
            stateMachine.MoveNext();
            AsyncFlow.Current = flow;
        }

        public void SetStateMachine(IAsyncStateMachine stateMachine) { }
        public void SetResult(TResult result) => Task.TrySetResult(result);
        public void SetException(Exception exception) => Task.SetEscaped(exception ?? throw Error.Null("exception"));
        public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
            where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
            awaiter.OnCompleted(Suspend(ref stateMachine));
        public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter,
            ref TStateMachine stateMachine) where TAwaiter : ICriticalNotifyCompletion
            where TStateMachine : IAsyncStateMachine => awaiter.UnsafeOnCompleted(Suspend(ref stateMachine));

        private Action Suspend<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine
        {
            if (resumer == null)
            {
                // This builder is part of the state machine, so it must be complete before that is copied.
                task = Task;
                resumer = new Resumer();
                resumer.Machine = stateMachine;
                resumer.Step = resumer.Run;
            }
            resumer.Flow = AsyncFlow.Current;
            return resumer.Step;
        }

        private sealed class Resumer
        {
            public IAsyncStateMachine Machine;
            public AsyncFlow Flow;
            public Action Step;

            public void Run()
            {
                AsyncFlow outer = AsyncFlow.Current;
                AsyncFlow.Current = Flow;
                Machine.MoveNext();
                AsyncFlow.Current = outer;
            }
        }
    }

    public struct AsyncTaskMethodBuilder
    {
        private AsyncTaskMethodBuilder<bool> builder;

        public static AsyncTaskMethodBuilder Create() => default(AsyncTaskMethodBuilder);
        public Task Task => builder.Task;
        public void SetException(Exception exception) => builder.SetException(exception);
        public void Start<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
            builder.Start(ref stateMachine);
        public void SetStateMachine(IAsyncStateMachine stateMachine) { }
        public void SetResult() => builder.SetResult(false);
        public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
            where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
            builder.AwaitOnCompleted(ref awaiter, ref stateMachine);
        public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter,
            ref TStateMachine stateMachine) where TAwaiter : ICriticalNotifyCompletion
            where TStateMachine : IAsyncStateMachine => builder.AwaitUnsafeOnCompleted(ref awaiter, ref stateMachine);
    }

    public struct AsyncVoidMethodBuilder
    {
        private AsyncTaskMethodBuilder<bool> builder;
        private SynchronizationContext context;

        public static AsyncVoidMethodBuilder Create()
        {
            SynchronizationContext.Current?.OperationStarted();
            return new AsyncVoidMethodBuilder { context = SynchronizationContext.Current };
        }

        /// Nobody can await the method, so the exception is thrown in its context, or left unhandled on the pool.
        public void SetException(Exception exception)
        {
            ExceptionDispatchInfo failure = ExceptionDispatchInfo.Capture(exception);
            (context ?? new SynchronizationContext()).Post(state => failure.Throw(), null);
            SetResult();
        }

        public void Start<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
            builder.Start(ref stateMachine);
        public void SetStateMachine(IAsyncStateMachine stateMachine) { }
        public void SetResult() => context?.OperationCompleted();
        public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
            where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
            builder.AwaitOnCompleted(ref awaiter, ref stateMachine);
        public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter,
            ref TStateMachine stateMachine) where TAwaiter : ICriticalNotifyCompletion
            where TStateMachine : IAsyncStateMachine => builder.AwaitUnsafeOnCompleted(ref awaiter, ref stateMachine);
    }
}
