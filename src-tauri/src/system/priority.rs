//! Keeps work that nobody is waiting for out of the way of other programs.

/// Runs `work`, and the threads that it starts, at low priority.
#[cfg(target_os = "linux")]
pub fn in_background<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    // Niceness belongs to a thread, is inherited, and cannot be taken back: so use a new thread.
    let nicely = || {
        let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 19);
        work()
    };
    std::thread::scope(|scope| scope.spawn(nicely).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Runs `work`, and the threads that it starts, at low priority.
#[cfg(windows)]
pub fn in_background<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    use windows_sys::Win32::System::Threading::{
        BELOW_NORMAL_PRIORITY_CLASS, GetCurrentProcess, NORMAL_PRIORITY_CLASS, SetPriorityClass,
    };

    // New threads do not inherit a thread's priority here, so the whole process steps back.
    // SAFETY: the call takes no pointer, and the handle of the current process is always valid.
    #[expect(unsafe_code)]
    let set = |class| unsafe { SetPriorityClass(GetCurrentProcess(), class) };
    set(BELOW_NORMAL_PRIORITY_CLASS);
    let result = work();
    set(NORMAL_PRIORITY_CLASS);
    result
}

/// macOS lowers the priority of an app with no visible window by itself.
#[cfg(not(any(target_os = "linux", windows)))]
pub fn in_background<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    work()
}

#[cfg(target_os = "linux")]
#[test]
fn workers_inherit_the_low_priority_and_the_caller_keeps_its_own() {
    let niceness = || rustix::process::getpriority_process(None).unwrap();
    let before = niceness();
    assert_eq!(in_background(|| std::thread::spawn(niceness).join().unwrap()), 19);
    assert_eq!(niceness(), before);
}
