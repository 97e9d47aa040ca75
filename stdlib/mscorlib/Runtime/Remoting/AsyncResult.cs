using System.Reflection;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace System.Runtime.Remoting.Messaging
{
    /// <summary>A call that <c>BeginInvoke</c> gave to the thread pool.</summary>
    public class AsyncResult : IAsyncResult
    {
        readonly Delegate callee;
        readonly object[] arguments;
        readonly ManualResetEvent finished = new ManualResetEvent(false);
        object result;
        ExceptionDispatchInfo failure;
        volatile bool isCompleted;
        int ended;

        AsyncResult(Delegate callee, object[] arguments, object state)
        {
            this.callee = callee;
            this.arguments = arguments;
            AsyncState = state;
        }

        public virtual object AsyncDelegate => callee;
        public virtual object AsyncState { get; }
        public virtual WaitHandle AsyncWaitHandle => finished;
        public virtual bool IsCompleted => isCompleted;
        public virtual bool CompletedSynchronously => false;
        public bool EndInvokeCalled => ended != 0;

        // The runtime's stubs call these two with their own arguments, and copy back those passed by reference.
        static object BeginInvoke(Delegate callee, int method, object[] given)
        {
            if (callee.Last != (object)callee) throw new ArgumentException("The delegate must have only one target.");
            var arguments = new object[given.Length - 2];
            Array.Copy(given, arguments, arguments.Length);
            var callback = (AsyncCallback)given[arguments.Length];
            var call = new AsyncResult(callee, arguments, given[arguments.Length + 1]);
            ThreadPool.QueueUserWorkItem(state => call.Run(callback));
            return call;
        }

        static object EndInvoke(Delegate callee, int method, object[] given)
        {
            var call = given[given.Length - 1] as AsyncResult;
            if (call == null || call.callee != callee)
                throw new InvalidOperationException("The IAsyncResult object provided does not match this delegate.");
            if (Interlocked.Exchange(ref call.ended, 1) != 0)
                throw new InvalidOperationException(
                    "EndInvoke can only be called once for each asynchronous operation.");
            call.finished.WaitOne();
            call.failure?.Throw();
            int next = 0;
            foreach (ParameterInfo parameter in callee.GetType().GetMethod("Invoke").GetParameters())
                if (parameter.ParameterType.IsByRef) given[next++] = call.arguments[parameter.Position];
            return call.result;
        }

        void Run(AsyncCallback callback)
        {
            try { result = callee.DynamicInvoke(arguments); }
            catch (TargetInvocationException wrapper)
            {
                failure = ExceptionDispatchInfo.Capture(wrapper.InnerException);
            }
            isCompleted = true;
            finished.Set();
            callback?.Invoke(this);
        }
    }
}
