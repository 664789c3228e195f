module clblas

go 1.26
