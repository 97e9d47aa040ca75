//| assembly | $When   | $Made         | $Arity                       | $Task                   | $Callback                                | $callback            | $given
//| mscorlib | WhenAll | Task          |                              | Task                    | Action<Task[]>                           | continuationAction   | tasks
//| mscorlib | WhenAll | Task          | <TAntecedentResult>          | Task<TAntecedentResult> | Action<Task<TAntecedentResult>[]>        | continuationAction   | tasks
//| mscorlib | WhenAll | Task<TResult> | <TResult>                    | Task                    | Func<Task[], TResult>                    | continuationFunction | tasks
//| mscorlib | WhenAll | Task<TResult> | <TAntecedentResult, TResult> | Task<TAntecedentResult> | Func<Task<TAntecedentResult>[], TResult> | continuationFunction | tasks
//| mscorlib | WhenAny | Task          |                              | Task                    | Action<Task>                             | continuationAction   | done.Result
//| mscorlib | WhenAny | Task          | <TAntecedentResult>          | Task<TAntecedentResult> | Action<Task<TAntecedentResult>>          | continuationAction   | done.Result
//| mscorlib | WhenAny | Task<TResult> | <TResult>                    | Task                    | Func<Task, TResult>                      | continuationFunction | done.Result
//| mscorlib | WhenAny | Task<TResult> | <TAntecedentResult, TResult> | Task<TAntecedentResult> | Func<Task<TAntecedentResult>, TResult>   | continuationFunction | done.Result

namespace System.Threading.Tasks
{
    public partial class TaskFactory
    {
        public $Made Continue$When$Arity($Task[] tasks, $Callback $callback) =>
            Continue$When(tasks, $callback, CancellationToken);
        public $Made Continue$When$Arity($Task[] tasks, $Callback $callback, CancellationToken cancellationToken) =>
            Continue$When(tasks, $callback, cancellationToken, ContinuationOptions, Scheduler ?? TaskScheduler.Current);
        public $Made Continue$When$Arity($Task[] tasks, $Callback $callback,
            TaskContinuationOptions continuationOptions) =>
            Continue$When(tasks, $callback, CancellationToken, continuationOptions, Scheduler ?? TaskScheduler.Current);
        public $Made Continue$When$Arity($Task[] tasks, $Callback $callback, CancellationToken cancellationToken,
            TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
            Task.$When(tasks)
                .ContinueWith(done => $callback($given), cancellationToken, continuationOptions, scheduler);
    }
}
