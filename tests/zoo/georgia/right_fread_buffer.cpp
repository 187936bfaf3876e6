// Takes all its input with one fread into a 4 MB static buffer, and writes everything at once with no final newline.
// fault: none
#include <algorithm>
#include <cstdio>
#include <string>
static char buf[1<<22],*ip=buf;
inline int read(){
    int x=0;
    while(*ip&&*ip<'0')++ip;
    while(*ip>='0')x=x*10+(*ip++&15);
    return x;
}
int y1[1024];
signed main(){
    buf[fread(buf,1,sizeof(buf)-1,stdin)]=0;
    std::string out;
    for(int T=read();T--;){
        int n=read(),r=0;
        std::generate_n(y1,n,read);
        if(n&1)y1[n++]=0;
        std::sort(y1,y1+n);
        while(n)n-=2,r^=y1[n+1]+~y1[n];
        out+=r?"Georgia will win":"Bob will win";
        if(T)out+='\n';
    }
    fwrite(out.data(),1,out.size(),stdout);
}
