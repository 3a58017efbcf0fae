"""The libraries that have tables: their headers on both sides, and how their names relate."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from headers import Reader
from model import Api, Release


@dataclass(frozen=True)
class Library:
    name: str
    title: str
    cuda_includes: tuple[str, ...]
    # A name belongs to the library if its header matches `cuda_files` and it matches `public`.
    cuda_files: str
    public: str
    hip_includes: tuple[str, ...]
    # Where counterparts are looked for. A release with no such header says nothing of the library.
    hip_files: str
    # Spellings to try, in order, as (pattern, replacement).
    conventions: tuple[tuple[str, str], ...]
    # The enum of its status codes.
    status: str = ""
    # Earlier releases of the counterpart, if there are any, have another API.
    since: Release = (0, 0)

    def owns(self, api: Api, name: str) -> bool:
        header = api.header_of(name) or ""
        return bool(re.fullmatch(self.cuda_files, header) and re.match(self.public, name))

    def ships_in(self, release: Release, rocm: Api) -> bool:
        has_header = any(re.fullmatch(self.hip_files, header) for header in rocm.headers)
        return has_header and release >= self.since


HIP_CORE = r"hip/(?!.*complex).*"
HIP_INCLUDES = ("hip/hip_runtime.h", "hip/hip_runtime_api.h", "hip/library_types.h")
CU_TO_HIP = ((r"^cu(da)?", "hip"), (r"^CU(DA)?", "HIP"))

LIBRARIES = (
    Library(
        "runtime",
        "Runtime API",
        (
            "cuda_runtime.h",
            "cuda_profiler_api.h",
            "cuda_gl_interop.h",
            "cuda_egl_interop.h",
            "cuda_vdpau_interop.h",
        ),
        r"cuda_(runtime|runtime_api|device_runtime_api|profiler_api|\w+_interop)\.h"
        r"|(driver|texture|surface|device|library)_types\.h"
        r"|driver_functions\.h|channel_descriptor\.h",
        r"cuda|CUDA|CU[a-z_]|make_cuda|libraryPropertyType|(texture|surface)Reference",
        HIP_INCLUDES,
        HIP_CORE,
        (
            (r"^cudaDevAttr", "hipDeviceAttribute"),
            (r"^make_cuda", "make_hip"),
            *CU_TO_HIP,
            (r"^", ""),
        ),
        status="cudaError",
    ),
    Library(
        "driver",
        "Driver API",
        ("cuda.h", "cudaProfiler.h", "cudaGL.h", "cudaEGL.h", "cudaVDPAU.h"),
        r"cuda(|Profiler|GL|EGL|VDPAU)\.h",
        r"cu|CU",
        HIP_INCLUDES,
        HIP_CORE,
        (
            (r"^cu(?=[A-Z])", "hipDrv"),
            (r"^cu(?=[A-Z])", "hipModule"),
            (r"^CU_TR_", "HIP_TR_"),
            *CU_TO_HIP,
        ),
        status="cudaError_enum",
    ),
    Library(
        "complex",
        "cuComplex",
        ("cuComplex.h",),
        r"cuComplex\.h",
        r"cu|make_cu",
        ("hip/hip_complex.h",),
        r"hip/.*complex\.h",
        ((r"^make_cu", "make_hip"), *CU_TO_HIP),
    ),
    Library(
        "blas",
        "cuBLAS",
        ("cublas_v2.h", "cublasXt.h"),
        r"cublas(|_v2|_api|Xt)\.h",
        r"cublas|CUBLAS",
        ("hipblas/hipblas.h",),
        r"hipblas(-common)?/(hipblas|hipblas-common)\.h",
        CU_TO_HIP,
        status="cublasStatus_t",
    ),
    Library(
        "blaslt",
        "cuBLASLt",
        ("cublasLt.h",),
        r"cublasLt\.h",
        r"cublas|CUBLAS",
        ("hipblaslt/hipblaslt.h",),
        r"hipblaslt/hipblaslt\.h",
        CU_TO_HIP,
        since=(6, 0),
    ),
    Library(
        "sparse",
        "cuSPARSE",
        ("cusparse.h",),
        r"cusparse\.h",
        r"cusparse|CUSPARSE|(bsr|csr|csru2csr|prune)\w*Info(_t)?$",
        ("hipsparse/hipsparse.h",),
        r"hipsparse/.*",
        (*CU_TO_HIP, (r"^", "")),
        status="cusparseStatus_t",
    ),
    Library(
        "sparselt",
        "cuSPARSELt",
        ("cusparseLt.h",),
        r"cusparseLt\.h",
        r"cusparse|CUSPARSE",
        ("hipsparselt/hipsparselt.h",),
        r"hipsparselt/hipsparselt\.h",
        ((r"^cusparse(?!Lt)", "hipsparseLt"), (r"^CUSPARSE_", "HIPSPARSELT_"), *CU_TO_HIP),
    ),
    Library(
        "fft",
        "cuFFT",
        ("cufft.h", "cufftXt.h"),
        r"cufft(Xt)?\.h|cudalibxt\.h",
        r"cufft|CUFFT|cudaLibXt|cudaXt|CUDA_XT|LIB_FORMAT|libFormat|MAX_CU",
        ("hipfft/hipfft.h", "hipfft/hipfftXt.h"),
        r"hipfft/.*",
        (*CU_TO_HIP, (r"^", "")),
        status="cufftResult_t",
    ),
    Library(
        "rand",
        "cuRAND",
        ("curand.h", "curand_kernel.h", "curand_mtgp32_host.h"),
        r"curand.*\.h",
        r"curand|CURAND|skipahead(_sequence|_subsequence)?$|mtgp32_\w+_t$",
        ("hiprand/hiprand.h", "hiprand/hiprand_kernel.h", "hiprand/hiprand_mtgp32_host.h"),
        r"(hiprand|rocrand)/.*",
        (*CU_TO_HIP, (r"^", "")),
        status="curandStatus",
    ),
    Library(
        "solver",
        "cuSOLVER",
        (
            "cusolverDn.h",
            "cusolverSp.h",
            "cusolverRf.h",
            "cusolverMg.h",
            "cusolverSp_LOWLEVEL_PREVIEW.h",
        ),
        r"cusolver.*\.h",
        r"cusolver|CUSOLVER|cudaLibMg|CUDALIBMG|(csr|syevj|gesvdj)\w*Info(Host)?(_t)?$",
        ("hipsolver/hipsolver.h",),
        r"hipsolver/.*",
        CU_TO_HIP,
        status="cusolverStatus_t",
    ),
    Library("dnn", "cuDNN", ("cudnn.h",), r"cudnn.*\.h", r"cudnn|CUDNN", (), "", ()),
    Library(
        "nccl",
        "NCCL",
        ("nccl.h",),
        r"nccl\.h",
        r"p?nccl|NCCL",
        ("rccl/rccl.h",),
        r"rccl/.*",
        ((r"^", ""),),
        status="ncclResult_t",
    ),
    Library(
        "nvrtc",
        "NVRTC",
        ("nvrtc.h",),
        r"nvrtc\.h",
        r"nvrtc|NVRTC",
        ("hip/hiprtc.h",),
        r"hip/hiprtc\.h",
        ((r"^nvrtc", "hiprtc"), (r"^NVRTC", "HIPRTC")),
        status="nvrtcResult",
    ),
    Library(
        "nvtx",
        "NVTX",
        tuple(f"nvtx3/nvToolsExt{part}.h" for part in ("", "Cuda", "CudaRt", "Sync")),
        r"nvtx3/nvToolsExt\w*\.h",
        r"nvtx|NVTX",
        ("roctracer/roctx.h",),
        r"roctracer/roctx\.h",
        ((r"^nvtx", "roctx"),),
    ),
)

# As the support headers set them: hipBLAS then takes HIP's own half, complex and data types.
HIP_DEFINES = (
    "__HIP_PLATFORM_AMD__",
    "__HIP_PLATFORM_HCC__",
    "__AMDGCN_WAVEFRONT_SIZE=64",
    "HIPBLAS_V2",
    "HIPBLAS_USE_HIP_HALF",
    "ROCM_MATHLIBS_API_USE_HIP_COMPLEX",
)

# What only nvcc sees is read too: the C++ overloads for symbols and kernels, and device-side calls.
CUDA_DEFINES = ("__CUDACC__", "__NV_NO_HOST_COMPILER_CHECK", "NVTX_NO_IMPL")


def read_cuda(reader: Reader, root: Path) -> Api:
    includes = [name for library in LIBRARIES for name in library.cuda_includes]
    return reader.read(root, includes, CUDA_DEFINES)


def read_legacy_blas(reader: Reader, root: Path) -> Api:
    """cuBLAS's first API reuses the names of the second, so it takes a unit of its own."""
    return reader.read(root, ["cublas.h"])


def read_rocm(reader: Reader, root: Path) -> Api:
    includes = dict.fromkeys(name for library in LIBRARIES for name in library.hip_includes)
    return reader.read(root, [*includes, "hip/hip_gl_interop.h"], HIP_DEFINES)
