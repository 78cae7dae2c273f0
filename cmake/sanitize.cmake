# One build serves `./dev test --sanitize` and `./dev fuzz`.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
if(DIORAMA_SANITIZE)
    add_compile_options(${sanitizers} -fsanitize=fuzzer-no-link -gline-tables-only -fno-omit-frame-pointer)
    # Warnings are g++'s business, and a precompiled header with a time in it is never found in ccache.
    add_compile_options(-w "SHELL:-Xclang -fno-pch-timestamp")
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(${sanitizers})
endif()

# The folders after this are not fuzzed, and hold no hot loops: unoptimised, they compile in half the time.
macro(diorama_leave_fuzzed_code)
    if(DIORAMA_SANITIZE)
        add_compile_options(-fno-sanitize=fuzzer-no-link -O0)
    endif()
endmacro()
