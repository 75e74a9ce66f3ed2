;; The parts of libc that would call the operating system, on the arena's calls instead.
;;
;; The linker puts each export in the place of libc's function of that name. A name with a # stands
;; for a WASI function that libc imports. Numbers and layouts are those of wasi-libc.
(module
  (import "env" "memory" (memory 0))
  (import "env" "malloc" (func $malloc (param i32) (result i32)))
  (import "env" "strlen" (func $strlen (param i32) (result i32)))
  (import "env" "strcmp" (func $strcmp (param i32 i32) (result i32)))
  (import "GOT.mem" "errno" (global $errno (mut i32)))

  (import "arena-interpreter-1" "open" (func $host_open (param i32 i32) (result i64)))
  (import "arena-interpreter-1" "close" (func $host_close (param i32) (result i64)))
  (import "arena-interpreter-1" "read" (func $host_read (param i32 i32 i32) (result i64)))
  (import "arena-interpreter-1" "seek" (func $host_seek (param i32 i64 i32) (result i64)))
  (import "arena-interpreter-1" "size" (func $host_size (param i32) (result i64)))
  (import "arena-interpreter-1" "inode" (func $host_inode (param i32) (result i64)))
  (import "arena-interpreter-1" "next_name" (func $host_next_name (param i32 i32 i32) (result i64)))
  (import "arena-interpreter-1" "change_folder" (func $host_change_folder (param i32) (result i64)))
  (import "arena-interpreter-1" "working_folder" (func $host_working_folder (param i32 i32) (result i64)))
  (import "arena-interpreter-1" "log" (func $host_log (param i32 i32)))
  (import "arena-interpreter-1" "now" (func $host_now (result i64)))
  (import "arena-interpreter-1" "sleep" (func $host_sleep (param i64)))
  (import "arena-interpreter-1" "random" (func $host_random (param i32 i32)))
  (import "arena-interpreter-1" "exit" (func $host_exit (param i32)))

  ;; This file has addresses 1024 to 4095.
  (global $lock_suffix i32 (i32.const 1024))
  (data (i32.const 1024) ".lock\00")
  (global $no_libraries i32 (i32.const 1040))
  (data (i32.const 1040) "native code cannot be loaded in the sandbox\00")
  (global $dirent i32 (i32.const 2048))

  (global $EBADF i32 (i32.const 8))
  (global $EEXIST i32 (i32.const 20))
  (global $EINVAL i32 (i32.const 28))
  (global $EISDIR i32 (i32.const 31))
  (global $ENOENT i32 (i32.const 44))
  (global $ENOTDIR i32 (i32.const 54))
  (global $ENOTSUP i32 (i32.const 58))
  (global $ENOTTY i32 (i32.const 59))
  (global $EROFS i32 (i32.const 69))

  (func $fail (param $error i32) (result i32)
    (i32.store (global.get $errno) (local.get $error))
    (i32.const -1))

  ;; The arena gives an error as its negative.
  (func $checked (param $result i64) (result i32)
    (if (result i32) (i64.lt_s (local.get $result) (i64.const 0))
      (then (call $fail (i32.sub (i32.const 0) (i32.wrap_i64 (local.get $result)))))
      (else (i32.wrap_i64 (local.get $result)))))

  ;; Files

  (func $is_stream (export "isatty") (param $fd i32) (result i32)
    (i32.lt_u (local.get $fd) (i32.const 3)))

  (func $is_folder (param $fd i32) (result i32)
    (i64.eq (call $host_size (local.get $fd)) (i64.extend_i32_s (i32.sub (i32.const 0) (global.get $EISDIR)))))

  (func $open_to_read (param $path i32) (result i32)
    (call $checked (call $host_open (local.get $path) (call $strlen (local.get $path)))))

  (func $open (export "open") (param $path i32) (param $flags i32) (param i32) (result i32)
    ;; O_WRONLY or O_TRUNC
    (if (result i32) (i32.and (local.get $flags) (i32.const 0x10008000))
      (then (call $fail (global.get $EROFS)))
      (else (call $open_to_read (local.get $path)))))

  (func $close (export "close") (export "closedir") (param $fd i32) (result i32)
    (if (result i32) (call $is_stream (local.get $fd))
      (then (i32.const 0))
      (else (call $checked (call $host_close (local.get $fd))))))

  ;; Standard input is empty.
  (func $read (export "read") (param $fd i32) (param $buffer i32) (param $len i32) (result i32)
    (if (result i32) (local.get $fd)
      (then (call $checked (call $host_read (local.get $fd) (local.get $buffer) (local.get $len))))
      (else (i32.const 0))))

  (func $lseek (export "lseek") (param $fd i32) (param $offset i64) (param $whence i32) (result i64)
    (local.set $offset (call $host_seek (local.get $fd) (local.get $offset) (local.get $whence)))
    (if (result i64) (i64.lt_s (local.get $offset) (i64.const 0))
      (then (i64.extend_i32_s (call $checked (local.get $offset))))
      (else (local.get $offset))))

  (func $tell (export "__wasilibc_tell") (param $fd i32) (result i64)
    (call $lseek (local.get $fd) (i64.const 0) (i32.const 1)))

  (func (export "pread") (param $fd i32) (param $buffer i32) (param $len i32) (param $offset i64) (result i32)
    (local $before i64)
    (local.set $before (call $tell (local.get $fd)))
    (if (i64.lt_s (call $lseek (local.get $fd) (local.get $offset) (i32.const 0)) (i64.const 0))
      (then (return (i32.const -1))))
    (call $read (local.get $fd) (local.get $buffer) (local.get $len))
    (drop (call $lseek (local.get $fd) (local.get $before) (i32.const 0))))

  ;; Standard output and standard error are both the log.
  (func $write (export "write") (param $fd i32) (param $buffer i32) (param $len i32) (result i32)
    (if (i32.gt_u (i32.sub (local.get $fd) (i32.const 1)) (i32.const 1))
      (then (return (call $fail (global.get $EBADF)))))
    (call $host_log (local.get $buffer) (local.get $len))
    (local.get $len))

  ;; It may write less than it is given: here, the first buffer that is not empty.
  (func $writev (export "writev") (param $fd i32) (param $list i32) (param $count i32) (result i32)
    (if (result i32) (i32.and (i32.eqz (i32.load offset=4 (local.get $list))) (i32.gt_s (local.get $count) (i32.const 1)))
      (then (call $writev (local.get $fd) (i32.add (local.get $list) (i32.const 8)) (i32.sub (local.get $count) (i32.const 1))))
      (else (call $write (local.get $fd) (i32.load (local.get $list)) (i32.load offset=4 (local.get $list))))))

  (func $fstat (export "fstat") (param $fd i32) (param $stat i32) (result i32)
    (memory.fill (local.get $stat) (i32.const 0) (i32.const 144))
    ;; st_nlink, st_blksize, and st_mtime at the start of 2020
    (i64.store offset=16 (local.get $stat) (i64.const 1))
    (i32.store offset=56 (local.get $stat) (i32.const 4096))
    (i64.store offset=88 (local.get $stat) (i64.const 1577836800))
    ;; st_mode: a character device, a folder or a file, which anyone may read
    (if (call $is_stream (local.get $fd))
      (then (i32.store offset=24 (local.get $stat) (i32.const 0x2124)) (return (i32.const 0))))
    (if (call $is_folder (local.get $fd))
      (then (i32.store offset=24 (local.get $stat) (i32.const 0x416d)))
      (else
        (i32.store offset=24 (local.get $stat) (i32.const 0x8124))
        (i64.store offset=48 (local.get $stat) (call $host_size (local.get $fd)))))
    (i64.store offset=8 (local.get $stat) (call $host_inode (local.get $fd)))
    (if (result i32) (i64.lt_s (i64.load offset=8 (local.get $stat)) (i64.const 0))
      (then (call $checked (i64.load offset=8 (local.get $stat))))
      (else (i32.const 0))))

  (func $stat (export "stat") (export "lstat") (param $path i32) (param $stat i32) (result i32)
    (local $fd i32)
    (if (i32.lt_s (local.tee $fd (call $open_to_read (local.get $path))) (i32.const 0))
      (then (return (i32.const -1))))
    (drop (call $fstat (local.get $fd) (local.get $stat)))
    (call $close (local.get $fd)))

  (func $access (export "access") (param $path i32) (param $mode i32) (result i32)
    (local $fd i32)
    (if (i32.lt_s (local.tee $fd (call $open_to_read (local.get $path))) (i32.const 0))
      (then (return (i32.const -1))))
    (drop (call $close (local.get $fd)))
    ;; W_OK
    (if (result i32) (i32.and (local.get $mode) (i32.const 2))
      (then (call $fail (global.get $EROFS)))
      (else (i32.const 0))))

  ;; A path may be relative only to the working folder, AT_FDCWD.
  (func $is_at_cwd (param $fd i32) (result i32)
    (i32.eq (local.get $fd) (i32.const -2)))

  (func (export "openat") (param i32 i32 i32 i32) (result i32)
    (if (result i32) (call $is_at_cwd (local.get 0))
      (then (call $open (local.get 1) (local.get 2) (local.get 3)))
      (else (call $fail (global.get $ENOTSUP)))))

  (func (export "fstatat") (param i32 i32 i32 i32) (result i32)
    (if (result i32) (call $is_at_cwd (local.get 0))
      (then (call $stat (local.get 1) (local.get 2)))
      (else (call $fail (global.get $ENOTSUP)))))

  (func (export "faccessat") (param i32 i32 i32 i32) (result i32)
    (if (result i32) (call $is_at_cwd (local.get 0))
      (then (call $access (local.get 1) (local.get 2)))
      (else (call $fail (global.get $ENOTSUP)))))

  ;; Folders. A DIR pointer is the descriptor.

  (func $opendir (export "opendir") (param $path i32) (result i32)
    (local $fd i32)
    (if (i32.lt_s (local.tee $fd (call $open_to_read (local.get $path))) (i32.const 0))
      (then (return (i32.const 0))))
    (if (call $is_folder (local.get $fd)) (then (return (local.get $fd))))
    (drop (call $close (local.get $fd)))
    (drop (call $fail (global.get $ENOTDIR)))
    (i32.const 0))

  ;; d_type stays unknown, so callers use stat.
  (func (export "readdir") (param $fd i32) (result i32)
    (select (global.get $dirent) (i32.const 0)
      (i32.gt_s
        (call $checked (call $host_next_name (local.get $fd) (i32.add (global.get $dirent) (i32.const 9)) (i32.const 2000)))
        (i32.const 0))))

  (func (export "chdir") (param $path i32) (result i32)
    (local $fd i32)
    (if (i32.eqz (local.tee $fd (call $opendir (local.get $path)))) (then (return (i32.const -1))))
    (drop (call $host_change_folder (local.get $fd)))
    (call $close (local.get $fd)))

  (func (export "getcwd") (param $buffer i32) (param $len i32) (result i32)
    (select (local.get $buffer) (i32.const 0)
      (i32.gt_s (call $checked (call $host_working_folder (local.get $buffer) (local.get $len))) (i32.const 0))))

  ;; SQLite locks a database, even to read it, by making a folder NAME.lock. That seems to work.
  (func $is_lock (param $path i32) (result i32)
    (local $len i32)
    (if (result i32) (i32.gt_u (local.tee $len (call $strlen (local.get $path))) (i32.const 5))
      (then (i32.eqz (call $strcmp (i32.add (local.get $path) (i32.sub (local.get $len) (i32.const 5))) (global.get $lock_suffix))))
      (else (i32.const 0))))

  (func $rmdir (export "rmdir") (param $path i32) (result i32)
    (if (result i32) (call $is_lock (local.get $path))
      (then (i32.const 0))
      (else (call $fail (global.get $EROFS)))))

  (func (export "mkdir") (param $path i32) (param i32) (result i32)
    (if (result i32) (call $access (local.get $path) (i32.const 0))
      (then (call $rmdir (local.get $path)))
      (else (call $fail (global.get $EEXIST)))))

  ;; Calls with one answer

  (func (export "unlink") (param i32) (result i32) (call $fail (global.get $EROFS)))
  (func (export "link") (export "symlink") (export "rename") (export "futimens") (export "utimes")
    (param i32 i32) (result i32) (call $fail (global.get $EROFS)))
  (func (export "mkdirat") (export "unlinkat") (export "symlinkat")
    (param i32 i32 i32) (result i32) (call $fail (global.get $EROFS)))
  (func (export "renameat") (export "utimensat") (param i32 i32 i32 i32) (result i32) (call $fail (global.get $EROFS)))
  (func (export "truncate") (export "ftruncate") (param i32 i64) (result i32) (call $fail (global.get $EROFS)))
  (func (export "pwrite") (param i32 i32 i32 i64) (result i32) (call $fail (global.get $EBADF)))
  (func (export "readlink") (param i32 i32 i32) (result i32) (call $fail (global.get $EINVAL)))
  (func (export "readlinkat") (param i32 i32 i32 i32) (result i32) (call $fail (global.get $EINVAL)))
  (func (export "ioctl") (param i32 i32 i32) (result i32) (call $fail (global.get $ENOTTY)))
  (func (export "socket") (export "poll") (param i32 i32 i32) (result i32) (call $fail (global.get $ENOTSUP)))
  (func (export "select") (param i32 i32 i32 i32 i32) (result i32) (call $fail (global.get $ENOTSUP)))
  ;; EAI_FAIL
  (func (export "getaddrinfo") (param i32 i32 i32 i32) (result i32) (i32.const -4))
  (func (export "fsync") (export "fdatasync") (param i32) (result i32) (i32.const 0))
  (func (export "fcntl") (param i32 i32 i32) (result i32) (i32.const 0))
  (func (export "posix_fadvise") (param i32 i64 i64 i32) (result i32) (i32.const 0))
  (func (export "getpid") (result i32) (i32.const 1))
  (func (export "dlerror") (result i32) (global.get $no_libraries))
  (func (export "dlopen") (export "dlsym") (export "fopen") (export "fdopen") (export "realpath")
    (param i32 i32) (result i32)
    (drop (call $fail (global.get $ENOENT)))
    (i32.const 0))

  ;; The process

  (func (export "_exit") (export "_Exit") (export "exit") (param $status i32) (call $host_exit (local.get $status)))

  (func (export "wasi:random/random@0.2.0#get-random-bytes") (param $len i64) (param $list i32)
    (i32.store (local.get $list) (call $malloc (i32.wrap_i64 (local.get $len))))
    (i64.store32 offset=4 (local.get $list) (local.get $len))
    (call $host_random (i32.load (local.get $list)) (i32.wrap_i64 (local.get $len))))

  (func (export "wasi:cli/environment@0.2.0#get-environment") (param $list i32)
    (i64.store (local.get $list) (i64.const 0)))

  ;; Time. A sleep is over as soon as it is asked for.

  (func (export "wasi:clocks/monotonic-clock@0.2.0#now") (result i64) (call $host_now))
  (func (export "wasi:clocks/monotonic-clock@0.2.0#resolution") (result i64) (i64.const 1))

  (func $store_time (param $target i32) (param $nanoseconds i64)
    (i64.store (local.get $target) (i64.div_u (local.get $nanoseconds) (i64.const 1000000000)))
    (i32.store offset=8 (local.get $target) (i32.wrap_i64 (i64.rem_u (local.get $nanoseconds) (i64.const 1000000000)))))

  (func (export "wasi:clocks/wall-clock@0.2.0#now") (param i32) (call $store_time (local.get 0) (call $host_now)))
  (func (export "wasi:clocks/wall-clock@0.2.0#resolution") (param i32) (call $store_time (local.get 0) (i64.const 1)))

  (func (export "clock_nanosleep") (param i32) (param $is_absolute i32) (param $time i32) (param i32) (result i32)
    (local $wait i64)
    (local.set $wait
      (i64.add (i64.mul (i64.load (local.get $time)) (i64.const 1000000000)) (i64.load32_u offset=8 (local.get $time))))
    (if (local.get $is_absolute) (then (local.set $wait (i64.sub (local.get $wait) (call $host_now)))))
    (if (i64.gt_s (local.get $wait) (i64.const 0)) (then (call $host_sleep (local.get $wait))))
    (i32.const 0)))
